/** gopls: pushes the whole workspace, and is settled when one "diagnosing" progress has ended for each notification. */

import type {Checker, Plan, ServerAdapter, Session} from '../adapter.js';
import {discountingMark} from '../checking/byte-order-mark.js';
import {Documents, surviving, tellChanges} from '../checking/documents.js';
import {holdPushes} from '../checking/held-pushes.js';
import {countWork} from '../checking/progress.js';
import {ServerFault} from '../client/health.js';
import {findLaunch, onPath} from '../find-program.js';
import {folderOf, isWithin} from '../project-files.js';
import {groupByRoot, nearestHolding} from '../roots.js';

const LANGUAGE_IDS = {'.go': 'go'};
const SETTINGS = {verboseWorkDoneProgress: true, diagnosticsDelay: '0s'};
const OFFLINE = {GOPROXY: 'off', GONOPROXY: 'none', GOSUMDB: 'off', GOTOOLCHAIN: 'local'};
/** As the go command skips them. */
const SKIPPED = /(^|\/)([._]|(testdata|vendor)\/)/;

function goplsChecker(session: Session, root: string): Checker {
	const {connection} = session;
	const documents = new Documents(session, LANGUAGE_IDS);
	const release = holdPushes(session, (_, path) => isWithin(root, path));
	const diagnosing = countWork(connection, (_, title) => title.startsWith('diagnosing'));
	const loadErrors = countWork(connection, (_, title) => title.startsWith('Error loading workspace'));
	const leftOut = new Set<string>();
	let expected = 1;
	const diagnosed = (notifications: number) => {
		expected += notifications;
		return connection.until(() => diagnosing.ended >= expected);
	};

	/** Build constraints can keep a file out of every package. */
	async function isInPackage(path: string): Promise<boolean> {
		const command = {command: 'gopls.list_imports', arguments: [{URI: connection.uri(path)}]};
		return !!(await connection.requestIfAble('workspace/executeCommand', command));
	}

	return {
		async check(round) {
			const {changes, files} = round;
			await diagnosed(0);
			tellChanges(session, changes);
			await diagnosed(changes.length > 0 ? 1 : 0);
			const own = new Set(files);
			// A new package that nothing imports is loaded only when one of its files is opened.
			const created = changes.filter(({path, kind}) => own.has(path) && (kind === 'created' || leftOut.has(path)));
			for (const path of new Map(created.map(({path}) => [folderOf(path), path])).values()) {
				if (await documents.whileOpen(path, () => diagnosed(1).then(() => true))) await diagnosed(1);
			}
			for (const path of surviving(changes).filter(each => own.has(each))) {
				leftOut[(await isInPackage(path)) ? 'delete' : 'add'](path);
			}
			if (loadErrors.open > 0) throw new ServerFault('refusal', 'cannot load the workspace');
			release(round);
			return {kind: 'checked', covered: new Set(files.filter(path => !leftOut.has(path)))};
		},
	};
}

export const gopls: ServerAdapter = {
	name: 'gopls',
	language: 'go',
	languageIds: LANGUAGE_IDS,
	configNames: ['go.mod', 'go.work', 'go.sum', 'go.work.sum'],
	installMarkers: /(^|\/)(go\.sum|go\.work\.sum|vendor\/modules\.txt)$/,
	install: 'Install Go, then run "go install golang.org/x/tools/gopls@latest" and put both on PATH.',
	whyLeftOut: 'in no Go module, or left out of the build',
	plan({files}) {
		const moduleOf = nearestHolding(files.named(['go.mod']));
		const workspaceOf = nearestHolding(files.named(['go.work']));
		const rootOf = (folder: string) =>
			moduleOf(folder) === undefined ? undefined : (workspaceOf(folder) ?? moduleOf(folder));
		const sources = files.withExtensions(['.go']).filter(path => !SKIPPED.test(path));
		return Array.from(
			groupByRoot(sources, rootOf),
			([root, paths]): Plan => ({
				root,
				files: paths,
				// Without the go command it would find nothing wrong.
				launch: onPath('go') ? findLaunch(files, root, 'gopls') : undefined,
				setup: () => ({environment: OFFLINE, initializationOptions: SETTINGS, settings: {gopls: SETTINGS}}),
				createChecker: session => goplsChecker(discountingMark(session), root),
			}),
		);
	},
};
