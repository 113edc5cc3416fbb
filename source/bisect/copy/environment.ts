/** The environment for a command in the copy: it leads there, and keeps tools from writing to what is shared. */
import {mkdirSync, writeFileSync} from 'node:fs';
import {delimiter, isAbsolute, join} from 'node:path';
import type {Redirect} from '../../project/redirect.js';
import {isWithin} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import type {Workspace} from '../workspace.js';

const FOR_A_COPY = {
	// Python trusts bytecode whose source has the same size and second, which two versions often have.
	PYTHONDONTWRITEBYTECODE: '1',
	// These two would reinstall before each run, perhaps into an environment outside the project.
	UV_NO_SYNC: '1',
	pnpm_config_verify_deps_before_run: 'false',
	// A daemon would leave the process group, and outlive the run.
	TURBO_DAEMON: 'false',
	NX_DAEMON: 'false',
};

/** These name a repository or a part of one, as in a hook of git's. */
const NAMES_REPOSITORY =
	/^GIT_(DIR|WORK_TREE|COMMON_DIR|PREFIX|CONFIG|(INDEX|GRAFT|SHALLOW)_FILE|\w*OBJECT_DIRECTOR(Y|IES)|QUARANTINE_PATH)$/;

/**
 * Python runs this after the .pth files of an environment, which may lie outside the project. An editable install has by
 * then put the live tree on the path, or added an import hook that leads there.
 */
const SITE_CUSTOMIZE = `import importlib.util, os, sys

TREE, TOP = os.environ['SIDELIGHT_BISECT_TREE'], os.environ['SIDELIGHT_BISECT_TOP']

def in_copy(path):
    real = os.path.realpath(path)
    return TOP + real if (real + '/').startswith(TREE + '/') else path

def redirected(find_spec):
    def find(*args, **kwargs):
        spec = find_spec(*args, **kwargs)
        if spec is None or not spec.has_location or in_copy(spec.origin) == spec.origin:
            return spec
        origin = in_copy(spec.origin)
        return importlib.util.spec_from_file_location(spec.name, origin) if os.path.exists(origin) else None
    return find

sys.path[:] = [in_copy(path) for path in sys.path if path != os.path.dirname(__file__)]
for finder in sys.meta_path:
    try:
        finder.find_spec = redirected(finder.find_spec)
    except (AttributeError, TypeError):
        pass

# The environment may have a module of this name too.
this = sys.modules.pop('sitecustomize')
try:
    import sitecustomize
except ImportError:
    sys.modules['sitecustomize'] = this
`;

interface Context {
	tree: string;
	workspace: Workspace;
	redirect: Redirect;
}

/** For a word of the command, or a variable's value. A whole path may lead into the tree through any link. */
export function redirectWord(word: string, {tree, workspace, redirect}: Context): string {
	function throughLinks(path: string): string {
		const isOutside = isAbsolute(path) && !isWithin(tree, path);
		return isOutside && isWithin(tree, realPath(path)) ? workspace.top + realPath(path) : path;
	}
	return redirect.text(word).split(delimiter).map(throughLinks).join(delimiter);
}

export function environmentFor(context: Context): NodeJS.ProcessEnv {
	const {tree, workspace} = context;
	const inherited = Object.entries(process.env).filter(([name]) => !NAMES_REPOSITORY.test(name));
	const env = Object.fromEntries(inherited.map(([name, value = '']) => [name, redirectWord(value, context)]));

	const python = join(workspace.folder, 'python');
	mkdirSync(python);
	writeFileSync(join(python, 'sitecustomize.py'), SITE_CUSTOMIZE);
	return {
		...env,
		...FOR_A_COPY,
		// In a folder that the live tree shares, cargo would take a build of the past for a present one.
		...(env.CARGO_TARGET_DIR && {CARGO_TARGET_DIR: join(workspace.top, 'cargo-target')}),
		GIT_CEILING_DIRECTORIES: workspace.folder,
		PYTHONPATH: [python, env.PYTHONPATH].filter(Boolean).join(delimiter),
		SIDELIGHT_BISECT_TREE: tree,
		SIDELIGHT_BISECT_TOP: workspace.top,
	};
}
