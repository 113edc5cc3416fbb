import {expectAgreement, repositoryFor} from './expect-agreement.js';
import {linkPackages} from './tool-packages.js';
import {placeOf} from './web-commands.js';
import {needPackages, tsconfig} from './web-project.js';

const returning = type => `export declare function get(): ${type};\n`;
const SOURCES = ['./generated/api', '../../beside', 'installed'];
export const using = use =>
	SOURCES.map((from, n) => `import {get as get${n}} from '${from}';\n${use(`get${n}()`)};`).join('\n');

export const TYPED = {
	'.gitignore': 'generated\nnode_modules\n',
	'package.json': '{"type": "module"}',
	'base.json': tsconfig({}, {include: undefined}),
	'app/tsconfig.json': '{"extends": "../base.json", "include": ["src"]}',
	'app/src/generated/api.ts': returning('number'),
	'beside.ts': returning('number'),
	'node_modules/installed/index.d.ts': returning('number'),
};
export const typeChanges = type => [
	{what: 'an ignored source', path: 'app/src/generated/api.ts', to: returning(type)},
	{what: 'a source beside the config', path: 'beside.ts', to: returning(type)},
	{what: 'an installed package', path: 'node_modules/installed/index.d.ts', to: returning(type)},
];

export function projectWith(context, server, part, files) {
	needPackages(context, part);
	const project = repositoryFor(server, files);
	linkPackages(project, part);
	return project;
}

/** `component` puts a script into one of the framework's components. */
export async function expectFrameworkAgreement(context, {name, part, component, reference}) {
	const script = `${using(call => `${call}.toFixed()`)}\nconst nothing: number = null; nothing.toFixed();`;
	const project = projectWith(context, name, part, {...TYPED, [`app/src/App.${name}`]: component(script)});
	const changes = [
		...typeChanges('boolean'),
		{what: 'a base config', path: 'base.json', to: text => text.replace('"strict":true', '"strict":false')},
	];
	await expectAgreement(project, {changes, reference, opened: 'app', place: placeOf});
}
