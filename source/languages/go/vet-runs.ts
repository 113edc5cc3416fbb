/** Which runs of vet the project's calls of the go command amount to. */
import {ownCommand, plainCommand, readFlags} from '../../checks/commands/flags.js';
import {canCheck, projectCalls} from '../../checks/commands/project-calls.js';
import type {OwnCommand, ScriptCall} from '../../checks/commands/types.js';
import type {ProjectFiles} from '../../checks/files/project-files.js';
import {markersUpward, nearestHolding} from '../../checks/files/roots.js';
import {type GoRoot, packagePatterns} from './modules.js';

export interface VetRun {
	/** Relative to the project. */
	folder: string;
	patterns: string[];
	/** vet's own flags, of which none means every check. For `go build`, only what does not compile counts. */
	checks: string[] | 'of go test' | 'of go build';
	tags: string | undefined;
	env: Record<string, string>;
}

const ANALYSERS = `appends asmdecl assign atomic bool bools buildtag buildtags cgocall composites copylocks defers directive
	errorsas framepointer hostport httpresponse ifaceassert loopclosure lostcancel methods nilfunc printf rangeloops shift
	sigchanyzer slog stdmethods stdversion stringintconv structtag testinggoroutine tests timeformat unmarshal unreachable
	unsafeptr unusedresult waitgroup composites.whitelist printf.funcs= printfuncs= unusedresult.funcs=
	unusedresult.stringmethods=`;
const BUILD_FLAGS = `a v x race msan asan trimpath buildvcs modcacherw json mod= p= o= ldflags= gcflags= asmflags=
	buildmode= installsuffix= pgo= cover covermode= coverpkg=`;
const TEST_FLAGS = `run= skip= bench= benchtime= count= cpu= timeout= parallel= shuffle= fuzz= fuzztime= list= exec=
	coverprofile= cpuprofile= memprofile= outputdir=`;
const KNOWN_FLAGS = {
	vet: {followed: `tags= ${ANALYSERS}`, harmless: `${BUILD_FLAGS} all c=`},
	test: {followed: 'tags= vet=', harmless: `${BUILD_FLAGS} ${TEST_FLAGS}`},
	build: {followed: 'tags=', harmless: BUILD_FLAGS},
};
/** A test takes any flag of its own making, so there only these count as changing what is compiled. */
const OTHER_SOURCES = ['-overlay', '-modfile'];
const BUILD_VARIABLES = ['GOOS', 'GOARCH', 'CGO_ENABLED', 'GOEXPERIMENT'];
const TAG_LIST = /^\w[\w., ]*$/;

/** Puts `-C` into the folder, and GOFLAGS among the flags. */
function spelledOut(files: ProjectFiles, call: ScriptCall): ScriptCall {
	const args = call.args.flatMap(word => (word.startsWith('-C=') ? ['-C', word.slice(3)] : word));
	const at = args.slice(0, 2).indexOf('-C');
	const [, into = ''] = at < 0 ? [] : args.splice(at, 2);
	args.splice(1, 0, ...(call.env.GOFLAGS?.match(/\S+/g) ?? []));
	return {...call, args, folder: files.relative(files.absolute(call.folder, into))};
}

function checksOfTest(vet: string | undefined): VetRun['checks'] {
	if (!vet) return 'of go test';
	if (vet === 'off') return 'of go build';
	// Only names, so that none can become a flag such as -vettool. The go command refuses anything else too.
	const names = vet.split(',').filter(name => /^\w+$/.test(name));
	return vet === 'all' ? [] : names.map(name => `-${name}`);
}

/** Undefined for a call that compiles none of the project's packages for this platform's checks. */
function runOf(call: ScriptCall): {run: VetRun; command: OwnCommand} | undefined {
	const [verb, ...words] = call.args;
	const kind = verb === 'install' ? 'build' : verb;
	if (kind !== 'vet' && kind !== 'test' && kind !== 'build') return undefined;
	// The linker's flags often hold a word that only running would tell, and without it would take the next one.
	const kept = words.filter(word => word !== '-ldflags' || call.unknown.length === 0);
	// Go's long flags have one dash.
	const flags = readFlags({...call, args: kept.map(word => word.replace(/^-(?=\w)/, '--'))}, KNOWN_FLAGS[kind]);
	const tags = flags.last('tags') || undefined;
	const variables = Object.entries(call.env).filter(([name]) => BUILD_VARIABLES.includes(name));
	const isRelease = kind === 'build' && (!tags || 'GOOS' in call.env || 'GOARCH' in call.env);
	if (isRelease || flags.positionals.some(word => word.includes('@'))) return undefined;

	const vetFlags = flags.followed
		.filter(({name}) => name !== 'tags')
		.map(({name, value}) => (value === undefined ? `-${name}` : `-${name}=${value}`));
	const checks = {vet: vetFlags, test: checksOfTest(flags.last('vet')), build: 'of go build' as const}[kind];
	const unknownFlags = flags.command.unfollowed.map(word => word.replace(/^--/, '-'));
	const unfollowed = unknownFlags.filter(
		word => kind === 'vet' || OTHER_SOURCES.includes(word) || word.includes('-tags'),
	);
	// Where the tags come from another program, the word after the flag is not they.
	const hasUnknownTags = tags !== undefined && !TAG_LIST.test(tags);
	if (hasUnknownTags) unfollowed.push('-tags');
	const named = flags.positionals.filter(word => /^[^-]*[./]/.test(word));
	const isPicked = call.getsFiles || call.unknown.length > 0;
	const run = {
		folder: call.folder,
		patterns: named.length > 0 ? named : [isPicked ? './...' : '.'],
		checks,
		tags: hasUnknownTags ? undefined : tags,
		env: Object.fromEntries(variables),
	};
	return {run, command: {...ownCommand(call), unfollowed}};
}

/** Whether the run compiles other files than gopls does. */
export const isOtherBuild = ({tags, env}: VetRun): boolean => !!tags || Object.keys(env).length > 0;

/** The first run is of all packages, as they are built with no flags. */
export function vetRuns(files: ProjectFiles, goRoot: GoRoot): {runs: VetRun[]; standsFor: OwnCommand[]} {
	const moduleOf = nearestHolding(markersUpward(files, ['go.mod']));
	const isInRoot = ({folder}: ScriptCall) =>
		folder === goRoot.root || goRoot.modules.includes(moduleOf(folder) ?? '/');
	const calls = projectCalls(files, 'go')
		.map(call => spelledOut(files, call))
		.filter(call => isInRoot(call) && canCheck(files, call));
	const found = calls.map(runOf).filter(each => each !== undefined);
	const tests = found.filter(({command}) => command.text.startsWith('go test'));

	const patterns = packagePatterns(files, goRoot);
	const coversAll = (run: VetRun) =>
		!isOtherBuild(run) && run.folder === goRoot.root && patterns.every(each => run.patterns.includes(each));
	const hasFullVet = found.some(({run}) => coversAll(run) && Array.isArray(run.checks) && run.checks.length === 0);
	const isTurnedOff = tests.length > 0 && tests.every(({run}) => run.checks !== 'of go test');
	const usual = isTurnedOff ? 'of go build' : 'of go test';
	const first: VetRun = {folder: goRoot.root, patterns, checks: hasFullVet ? [] : usual, tags: undefined, env: {}};

	const addsSomething = (run: VetRun) =>
		isOtherBuild(run) || (Array.isArray(run.checks) && !(hasFullVet && run.checks.length === 0));
	const others = found.map(({run}) => run).filter(addsSomething);
	const plain = tests.length > 0 ? [] : [plainCommand(`go test ${patterns.join(' ')}`)];
	return {
		runs: [first, ...new Map(others.map(run => [JSON.stringify(run), run])).values()],
		standsFor: [...plain, ...found.map(({command}) => command)],
	};
}
