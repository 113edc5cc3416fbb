/** ty: settled when one pull for the whole workspace has answered. */

import {join} from 'node:path';
import type {ShowMessageParams, WorkspaceDiagnosticReport} from 'vscode-languageserver-protocol';
import type {Checker, FileResults, ServerAdapter, Session} from '../adapter.js';
import {discountingMark} from '../checking/byte-order-mark.js';
import {fromProtocol, PULL_CAPABILITIES} from '../checking/diagnostics.js';
import {tellChanges} from '../checking/documents.js';
import {ServerFault} from '../client/health.js';
import {PYTHON_INSTALL} from '../install-markers.js';
import {PYTHON_LANGUAGE_IDS, rootsChoosing} from './python.js';

function tyChecker(session: Session, root: string): Checker {
	const {connection} = session;
	// With nothing new to say ty holds the request open. A result to retract, though made up, is something to say.
	const previousResultIds = [{uri: connection.uri(join(root, 'sidelight-no-such-file.py')), value: '0'}];
	connection.on<ShowMessageParams>('window/showMessage', ({message}) => {
		if (message.startsWith('Failed to load project'))
			connection.fail(new ServerFault('refusal', 'cannot read its configuration'));
	});
	return {
		async check({changes, files}) {
			tellChanges(session, changes);
			const {items} = await connection.request<WorkspaceDiagnosticReport>('workspace/diagnostic', {
				previousResultIds,
			});
			const found: FileResults = new Map();
			for (const item of items) {
				if (item.kind === 'full') found.set(connection.path(item.uri) ?? '', fromProtocol(item.items));
			}
			for (const path of files) session.report(path, found.get(path) ?? []);
			return {kind: 'checked', covered: new Set(files)};
		},
	};
}

export const ty: ServerAdapter = {
	name: 'ty',
	language: 'python',
	languageIds: PYTHON_LANGUAGE_IDS,
	configNames: ['ty.toml', 'pyproject.toml', 'pyrightconfig.json'],
	// Only a new process says whether it can read a changed configuration.
	installMarkers: new RegExp(`${PYTHON_INSTALL.source}|(^|/)(ty|pyproject)\\.toml$`),
	install: 'Run "uv tool install ty" or "pip install ty".',
	whyLeftOut: "excluded by the type checker's configuration",
	plan: context =>
		rootsChoosing('ty', context).map(plan => ({
			...plan,
			setup: () => ({capabilities: PULL_CAPABILITIES, settings: {ty: {diagnosticMode: 'workspace'}}}),
			createChecker: session => tyChecker(discountingMark(session), plan.root),
		})),
};
