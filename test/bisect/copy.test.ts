import {spawnSync} from 'node:child_process';
import {linkSync, mkdirSync, realpathSync, symlinkSync, truncateSync} from 'node:fs';
import {join} from 'node:path';
import {expect, onTestFinished, test, vi} from 'vitest';
import {setStage} from '../../source/bisect/stage.js';
import {ignoredAmong, workingTreeOf} from '../../source/bisect/working-tree.js';
import {Workspace} from '../../source/bisect/workspace.js';
import {Redirect} from '../../source/project/redirect.js';
import {testProject} from '../support/project.js';
import {addWorktree, committed, git, inFolder} from '../support/repository.js';
import {treeState} from '../support/tree-state.js';

function setVariables(variables) {
	for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

/** Gives a way to run shell lines in a copy of the project, each from the same start. */
async function copyOf({root}, tracked = []) {
	const workspace = new Workspace();
	onTestFinished(() => workspace.remove());
	const {signal} = new AbortController();
	const stage = await setStage({root, words: [], folder: ''}, {tracked, workspace, signal});
	async function run(line) {
		await stage.copy.renew();
		const {code, output} = await workspace.run({...stage.command, words: ['sh', '-ec', line]}, 60_000, signal);
		expect(code, output).toBe(0);
		return output;
	}
	return {...stage, run};
}

/** Runs the line twice, and expects the same output with nothing changed outside the copy. */
async function harmless(project, line, tracked?) {
	const before = treeState(project.base);
	const {run} = await copyOf(project, tracked);
	const output = await run(line);
	expect(await run(line)).toBe(output);
	expect(treeState(project.base)).toEqual(before);
	return output;
}

const readsThenWrites = paths => paths.map(path => `cat "${path}"; echo gone > "${path}"`).join('\n');

test.each([
	['/w/my shöp', 'sqlite:////w/my shöp/a.db', 'sqlite:////c/w/my shöp/a.db'],
	['/w/my shöp', 'file:///w/my%20sh%C3%B6p/a.db?x=1', 'file:///c/w/my%20sh%C3%B6p/a.db?x=1'],
	['/w/my shöp', 'x?db=%2Fw%2Fmy+sh%c3%b6p%2Fa', 'x?db=%2Fc%2Fw%2Fmy+sh%c3%b6p%2Fa'],
	['/w/my shöp', String.raw`"\/w\/my sh\u00f6p"`, String.raw`"\/c\/w\/my sh\u00f6p"`],
	['/w/my shöp', 'cd /w/my\\ sho\u0308p', 'cd /c/w/my\\ sho\u0308p'],
	['/w/a+(b)', '-I/w/a+(b) --x=/w/a+(b):/w/a+(b)/y', '-I/c/w/a+(b) --x=/c/w/a+(b):/c/w/a+(b)/y'],
	['/w/shop', 'file://localhost/w/shop jdbc:h2:/w/shop/db', 'file://localhost/c/w/shop jdbc:h2:/c/w/shop/db'],
	['/w/shop', '~/shop/a $HOME/shop ~/shop2', '/c/w/shop/a /c$HOME/shop ~/shop2'],
	['/w/shop', '/w/shop2 /w/shop.old /w/shopé /old/w/shop ./w/shop'],
	['/w/shop', '\0/w/shop'],
	['/usr', 'cd /usr && ls /usr/bin', 'cd /c/usr && ls /c/usr/bin'],
	['/usr', 'get("/usr"); get("/usr/profile"); import "@/usr/bin"'],
])('for a project at %s, %j is redirected as it is spelt', (root, text, expected = text) => {
	setVariables({HOME: '/w'});
	expect(new Redirect([root], '/c').text(text)).toBe(expected);
});

test('packages, environments, hard links and ignored files are the copy’s own', async () => {
	const paths = ['node_modules/.prisma/client.js', 'node_modules/dep/a.js', '.venv/lib/dep.py', 'dist/a', 'dev.db'];
	const project = testProject({...Object.fromEntries(paths.map(path => [path, 'a'])), '.venv/pyvenv.cfg': ''});
	linkSync(project.path('node_modules/dep/a.js'), join(project.base, 'in-store'));
	expect(await harmless(project, readsThenWrites(paths))).toBe('aaaaa');
});

test('no link leads out of the copy, other than to a device or a program', async () => {
	const project = testProject({'data/a': '1', '../outside/a': '2', '../single': '3', '../other/a': '4'}, 'my shop');
	symlinkSync(project.root, join(project.base, 'alias'));
	symlinkSync(project.path('data'), join(project.base, 'outside/back'));
	const links = {
		absolute: project.path('data'),
		relative: 'data',
		roundabout: '../alias/data',
		overshooting: '../'.repeat(30) + project.path('data'),
		out: join(project.base, 'outside'),
		beside: '../other',
		file: join(project.base, 'single'),
		dangling: join(project.base, 'missing'),
		up: project.base,
		loop: 'loop',
		null: '/dev/null',
		node: process.execPath,
	};
	for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));
	const inward = ['absolute', 'relative', 'roundabout', 'overshooting', 'out/back', 'up/my shop/data'];
	const line = `for each in "${inward.join('" "')}"; do cat "$each/a"; echo > "$each/new"; done
		${readsThenWrites(['out/a', 'file', 'beside/a'])}
		test ! -e dangling; echo > dangling; echo > null; readlink relative; ./node -p process.execPath`;
	expect(await harmless(project, line)).toBe(`111111234data\n${realpathSync(process.execPath)}`);
});

test('the project’s path leads into the copy from variables and files, under any name and any TMPDIR', async () => {
	const project = testProject({'dev.db': 'a'}, 'my shop');
	const temporary = testProject({}, 'temporary files').root;
	symlinkSync(project.root, join(project.base, 'alias'));
	project.write('.env', `ONE="${project.path('dev.db')}"\nTWO=${project.base}/alias/dev.db\n`);
	project.write('node_modules/.bin/tool', `echo b >> "${project.path('dev.db')}"`);
	project.write('test.sh', `echo c >> "${project.path('dev.db')}"`);
	setVariables({TMPDIR: temporary, URL: `sqlite:///${project.path('dev.db')}`});
	const line = `. ./.env; echo 1 >> "$ONE"; echo 2 >> $TWO; echo 3 >> "$(echo "$URL" | cut -c 11-)"
		sh node_modules/.bin/tool; sh test.sh; cat dev.db`;
	expect(await harmless(project, line, ['test.sh'])).toBe('a1\n2\n3\nb\nc');
});

test('what the project uses above and beside itself is copied, and nothing else is there', async () => {
	const used = ['../node_modules/dep/a', '../.editorconfig', '../my lib/a', '../fixtures/a'];
	const project = testProject({
		...Object.fromEntries(used.map(path => [path, 'a'])),
		'../unrelated/a': '',
		'go.mod': 'replace lib => "../my lib"\n',
		'test/a.js': "join(import.meta.dirname, '..', '..', 'fixtures')",
	});
	expect(await harmless(project, `${readsThenWrites(used)}; test ! -e ../unrelated`)).toBe('aaaa');
});

test('a folder that is too large is left out and named, and so are caches', async () => {
	const project = testProject({'data/huge': '', 'dist/a': '', '.turbo/a': '', 'target/CACHEDIR.TAG': ''});
	truncateSync(project.path('data/huge'), 9 * 2 ** 30);
	const {run, tooLarge} = await copyOf(project);
	expect(tooLarge).toEqual(['data']);
	expect(await run('ls -A')).toBe('dist');
});

test('each run starts from the same files, with their modes and times', async () => {
	const project = testProject({'dist/a': 'a', 'dist/deep/b': 'b', 'node_modules/dep/c': 'c', 'src/d': 'd'});
	symlinkSync('dist', project.path('link'));
	const before = treeState(project.root);
	const {run} = await copyOf(project, ['src/d']);
	const look = `find . -exec ls -ld {} + | awk '{print $1, $NF}' | sort; cat dist/a dist/deep/b node_modules/dep/c src/d
		find . -type f -newer "${project.path('src/d')}"`;
	const fresh = await run(look);
	for (const line of [
		'printf x > dist/a; printf y > node_modules/dep/c; chmod 755 src/d; echo > dist/deep/new; echo > ../new',
		'rm -r dist link; echo > dist; mkdir link; mv src moved',
		`rm -r dist; ln -s "${project.path('src')}" dist`,
		'mv dist ../moved; ln -s ../moved dist',
		'mkdir -p locked/a; chmod 0 locked/a locked dist/deep',
		'rm -r "$PWD"',
	]) {
		await run(line);
		expect(await run(look), line).toBe(fresh);
	}
	expect(treeState(project.root)).toEqual(before);
});

test('so it does with enough files for two threads, where any change to the live ones shows too', async () => {
	const paths = Array.from({length: 1500}, (_, n) => `part-${n % 30}/${n}`);
	const project = testProject({'../shared/a': 'shared'});
	for (const path of paths) project.write(path, `${project.root}/x\n`);
	project.write(paths[700], '../../shared/a\n');
	const {live, run} = await copyOf(project);
	const look = `cat ../shared/a; echo; cat part-*/* | grep -cx "$PWD/x"; find . -type f | wc -l | tr -d ' '`;
	expect(await run(look)).toMatch(/^shared\n1499\n1500\n?$/);
	await run('for each in part-*/*7; do echo > $each; done; rm part-*/*3');
	expect(await run(look)).toMatch(/^shared\n1499\n1500\n?$/);

	expect(await live.changes()).toEqual([]);
	const changed = paths.filter((_, n) => n % 7 === 0).map(project.path);
	for (const path of changed) truncateSync(path);
	expect((await live.changes()).map(({path}) => path).sort()).toEqual(changed.sort());
});

test('a change to the live tree shows, in packages and behind links too, and looking at it is none', async () => {
	const project = committed(
		testProject({'a.txt': 'a', 'node_modules/dep/a': 'a', '../outside/a': 'a', 'old/a': ''}),
	);
	symlinkSync('../outside', project.path('data'));
	const {live, copy, run} = await copyOf(project);
	const after = async line => {
		spawnSync('sh', ['-ec', line], {cwd: project.root});
		return (await live.changes()).map(({path}) => path.replace(`${project.root}/`, '')).sort();
	};
	const looking =
		'git status; touch .a.txt.swp .DS_Store; mkdir .turbo; ln node_modules/dep/a ../in-store; touch b; rm b';
	expect(await after(looking)).toEqual([]);
	expect(
		await after('printf b > node_modules/dep/a; printf b > data/a; mkdir -p new/b; touch new/b/c; rm -r old'),
	).toEqual([join(project.base, 'outside/a'), 'new/b/c', 'node_modules/dep/a', 'old/a']);
	expect(await after('git commit -qam More')).toEqual(['.git/logs/HEAD']);

	live.busy.add(project.path('a.txt'));
	expect([await after('echo more >> a.txt'), await after(': > a.txt')]).toEqual([[], ['a.txt']]);

	await copy.keep([project.path('node_modules/dep/a')]);
	await run('rm node_modules/dep/a');
	expect(await run('cat node_modules/dep/a')).toBe('a');
});

const GIT_WORK = `test "$(git rev-parse --show-toplevel)/$(git rev-parse --show-prefix)" = "$PWD/"
	git diff-index --quiet HEAD; git log --format=%s; git stash list; git branch --show-current
	echo 1 >> a.txt; git stash -q; echo 2 >> a.txt; git commit -qam More; git branch extra; git tag extra; git config a.b c
	git worktree repair 2>/dev/null; git worktree prune; git reset -q --hard HEAD~; git clean -qfdx; git gc -q --prune=now; git fsck --no-dangling`;
const repository = () =>
	committed(testProject({'a.txt': 'a\n', 'api/a.txt': 'a\n', 'shared/b.txt': 'b\n'}, 'my shop'));

test('git works in the copy, and reaches neither the real repository, its hooks nor its remotes', async () => {
	const project = repository();
	git(project, 'init', '-q', '--bare', '../remote.git');
	git(project, 'remote', 'add', 'origin', join(project.base, 'remote.git'));
	git(project, 'config', 'core.worktree', project.root);
	addWorktree(project, 'other', '../other');
	symlinkSync('/bin/false', project.path('.git/hooks/pre-commit'));
	setVariables({GIT_DIR: project.path('.git'), GIT_WORK_TREE: project.root, GIT_INDEX_FILE: '.git/index'});
	const line = `${GIT_WORK}; git worktree list | wc -l | tr -d ' '; git push -q origin main 2>/dev/null || echo refused; rm -rf .git`;
	expect(await harmless(project, line)).toBe('Start\nmain\n1\nrefused');
});

test('so it does in a subfolder, with the rest of the repository there', async () => {
	const line = `${readsThenWrites(['../shared/b.txt'])}; git checkout -q ..; ${GIT_WORK}`;
	expect(await harmless(inFolder(repository(), 'api'), line, ['a.txt'])).toBe('b\nStart\nmain');
});

test.each(['.claude/worktrees/side', '../side'])('so it does in a linked worktree at %s', async place => {
	const main = repository();
	const side = addWorktree(main, 'side', place);
	side.write('.env', `DB="${main.path('shared/b.txt')}"`);
	expect(await harmless(side, `. ./.env; ${readsThenWrites(['$DB'])}; ${GIT_WORK}`)).toBe('b\nStart\nside');
});

test('so it does in a worktree inside a bare repository', async () => {
	const project = repository();
	git(project, 'clone', '-q', '--bare', '.', '../bare.git');
	const bare = inFolder(project, '../bare.git');
	addWorktree(bare, 'other', 'other');
	const line = `test ! -e ../other; ${GIT_WORK}`;
	expect(await harmless(addWorktree(bare, 'side', 'side'), line)).toBe('Start\nside');
});

test('so it does in a submodule, from outside and as the project', async () => {
	const project = repository();
	git(project, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', repository().root, 'vendor/lib');
	git(project, 'commit', '-qm', 'Add');
	expect(await harmless(project, `git status --short; cd vendor/lib; ${GIT_WORK}`)).toBe('Start\nmain');
	expect(await harmless(inFolder(project, 'vendor/lib'), GIT_WORK)).toBe('Start\nmain');
});

test('with no repository, git finds none round the copy', async () => {
	const project = testProject({'a.txt': ''});
	setVariables({TMPDIR: repository().root});
	const {run} = await copyOf(project);
	expect(await run('git rev-parse 2>/dev/null || echo none')).toBe('none');
});

test('what stays as it is now is what git ignores, and settings that it does not track', () => {
	const project = testProject({
		'.gitignore': '*.db\nout/\n',
		'api/.gitignore': '!seed.db\n',
		'.env.example': '',
		'kept.db': '',
	});
	const paths = [
		'a.js',
		'gone.db',
		'kept.db',
		'out/a',
		'api/seed.db',
		'.env',
		'.env.example',
		'local',
		'global',
		':a',
	];
	const ignored = ({root}, among = paths) => [...ignoredAmong(root, workingTreeOf(root), among)].sort();
	expect(ignored(project)).toEqual(['.env', '.env.example', 'gone.db', 'kept.db', 'out/a']);

	git(committed(project), 'add', '-f', 'kept.db');
	project.write('.git/info/exclude', 'local\n');
	project.write('../global-ignore', 'global\n');
	git(project, 'config', 'core.excludesFile', join(project.base, 'global-ignore'));
	expect(ignored(project)).toEqual(['.env', 'global', 'gone.db', 'local', 'out/a']);
	expect(ignored(inFolder(project, 'api'), ['seed.db', 'b.db'])).toEqual(['b.db']);
	// A project that the repository round it ignores is not ignored file by file.
	mkdirSync(project.path('out'));
	expect(ignored(inFolder(project, 'out'), ['a.js', '.env'])).toEqual(['.env']);
});
