import {expect, test, vi} from 'vitest';
import {ProjectFiles} from '../../../source/checks/files/project-files.js';
import {dependenciesOf} from '../../../source/languages/python/dependencies.js';
import {surveyServers, unusedCheckers} from '../../../source/languages/survey.js';
import {testProject} from '../../support/project.js';

const script = command => ({Makefile: `check:\n\t${command}\n`});

function survey(files) {
	const all = {'app/a.py': '', 'lib/b.py': '', ...files};
	return surveyServers(
		testProject(all).root,
		{servers: [], disabledServers: []},
		Object.keys(all).filter(path => !path.startsWith('../')),
	);
}

test.for([
	['pyright -p . --stats app', []],
	['pyright -p other.json', ['--project']],
	['pyright --pythonplatform Windows', ['--pythonplatform']],
	['ty check --error all app', []],
	['ty check --python env', ['--python']],
	['mypy --strict --python-version 3.9 app', []],
	['mypy --python-executable env/python app', ['--python-executable']],
	['ruff check --fix --select E app', []],
	['ruff check --newer-flag', ['--newer-flag']],
])('"%s" is what its checker stands for, apart from %j', ([text, unfollowed]) => {
	const {standsFor} = survey(script(text)).find(({name}) => text.startsWith(name));
	expect(standsFor).toMatchObject([{text, unfollowed}]);
});

test('a config that no script reaches gets a plain run', () => {
	const servers = survey({...script('mypy app'), 'app/mypy.ini': '', 'lib/mypy.ini': ''});
	expect(servers.map(({root, standsFor}) => [root, standsFor[0].text])).toEqual([
		['', 'mypy app'],
		['lib', 'mypy'],
	]);
});

test.for(['--verifytypes app', '--verifytypes=app'])('pyright %s is a checker that is not run', flag => {
	const files = {...script(`mypy app && pyright --ignoreexternal ${flag}`), 'pyrightconfig.json': '{}'};
	const {standsFor} = survey(files).find(({name}) => name === 'pyright');
	expect(standsFor).toMatchObject([{text: 'pyright', unfollowed: []}]);
	const unused = unusedCheckers(testProject(files).root, {servers: [], disabledServers: []}, Object.keys(files));
	expect(unused).toMatchObject([{cause: expect.stringMatching(/^verifytypes is set up in Makefile/)}]);
});

test('a mypy config above the project counts only within its repository', () => {
	const rootsWith = files =>
		survey({'../mypy.ini': '', ...files})
			.filter(({name}) => name === 'mypy')
			.map(({root}) => root);
	expect([rootsWith({}), rootsWith({'../.git/HEAD': ''})]).toEqual([[], ['..']]);
});

test('a mypy that is configured and not installed is a fault with a next step', () => {
	vi.stubEnv('PATH', '');
	expect(survey({'mypy.ini': ''})).toMatchObject([
		{name: 'mypy', obstacle: {cause: expect.stringMatching(/not installed.*install it/)}},
	]);
});

test.for([
	['pyproject.toml', '[project]\ndependencies = ["a[x]>=1", "b ; os_name == \'nt\'"]\n', 'pip install -e .'],
	[
		'pyproject.toml',
		'[tool.poetry]\ndependencies = {python = "3", a = "1"}\ngroup.dev.dependencies.b = "1"\n',
		'pip install -e .',
	],
	['Pipfile', '[packages]\na = "*"\n[dev-packages]\nb = "*"\n', 'pipenv install --dev'],
	['setup.cfg', '[options]\ninstall_requires =\n  a\n  b;python_version<"3"\n', 'pip install -e .'],
	[
		'requirements.txt',
		'\ufeffa==1 # why\r\n-e .\r\ngit+file:///c\r\nb; os_name=="nt"\r\n',
		'pip install -r requirements.txt',
	],
])('reads the dependencies in %s', ([name, text, install]) => {
	const files = new ProjectFiles(testProject({[name]: text}).root, [name]);
	expect(dependenciesOf(files, ['a.py'])).toEqual([{folder: '', required: ['a'], optional: ['b'], install}]);
});
