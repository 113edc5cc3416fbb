/** From a write to the exit of `check`, with plain TypeScript running too, beside a cold `ngc`. */
import {ANGULAR_WORKSPACE, component} from '../support/angular-app.js';
import {createProject} from '../support/scratch.js';
import {linkPackages} from '../support/tool-packages.js';
import {ngc} from '../support/web-commands.js';
import {measure} from './web.bench.js';

const PAGES = 30;
const PARTS_PER_PAGE = 7;
const numbers = length => Array.from({length}, (_, n) => n);

const PART_TEMPLATE = `<section [class.empty]="items().length === 0">
	@if (title(); as text) {<h2>{{ text }}</h2>}
	<input #query type="search" (input)="search(query.value)" />
	@for (item of items(); track item.id) {
		<button [title]="item.name" (click)="search(item.name)">{{ format(item.price) }}</button>
	}
</section>\n`;
const PART_MEMBERS = `items = input.required<Item[]>();
	title = input<string>();
	format = format;
	wanted = '';
	search(text: string): void {
		this.wanted = text.trim();
	}`;

/** Each page has a few parts, and every part uses one shared module. */
function angularApp() {
	const files = {
		...ANGULAR_WORKSPACE,
		'tsconfig.app.json': ANGULAR_WORKSPACE['tsconfig.json'],
		'tsconfig.json': '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
		'src/format.ts': 'export function format(amount: number): string {\n\treturn amount.toFixed(2);\n}\n',
	};
	for (const page of numbers(PAGES)) {
		const parts = numbers(PARTS_PER_PAGE).map(n => `Part${n}`);
		const itemImport = "\nimport type {Item} from './item';";
		files[`src/page${page}/item.ts`] = 'export interface Item {id: number; name: string; price: number}\n';
		for (const part of parts) {
			const imports = `${itemImport}\nimport {format} from '../format';`;
			files[`src/page${page}/${part}.html`] = PART_TEMPLATE;
			files[`src/page${page}/${part}.ts`] = component(part, `templateUrl: './${part}.html'`, PART_MEMBERS, imports);
		}
		files[`src/page${page}/page.ts`] = component(
			'Page',
			`imports: [${parts}], template: '${parts.map(part => `<app-${part.toLowerCase()} [items]="all()" />`).join('')}'`,
			'all = input<Item[]>([]);',
			itemImport + parts.map(part => `\nimport {${part}} from './${part}';`).join(''),
		);
	}
	const project = createProject(files);
	linkPackages(project, 'angular');
	return project;
}

export default function angularSpeed() {
	const app = angularApp();
	return measure(app, 'ngc', ngc('tsconfig.app.json'), [
		["an Angular component's template", 'src/page3/Part2.html', 'item.price', 'item.cost'],
		["a body in an Angular component's class", 'src/page5/Part1.ts', 'trim', 'trimmed'],
		['a field that its template uses', 'src/page7/Part0.ts', 'title =', 'heading ='],
		["a type that one page's templates use", 'src/page9/item.ts', 'name: string', 'name: number'],
	]).finally(app.remove);
}
