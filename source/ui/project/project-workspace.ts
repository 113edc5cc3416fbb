/** The app proper: the three panes on one running instance. */
import {basename} from 'node:path';
import {claudeDir} from '../../base/places.js';
import {count} from '../../base/words.js';
import type {Engine} from '../../engine/engine.js';
import {DiagnosticsPane} from '../diagnostics/diagnostics-pane.js';
import type {FrameHost, Workspace} from '../frame/workspace.js';
import {SessionsPane} from '../sessions/sessions-pane.js';
import {Diffs} from '../undo/diffs.js';
import {UndoPane} from '../undo/undo-pane.js';
import type {PaneContext} from './context.js';
import {type HookState, header} from './header.js';
import {actAcrossPanes} from './joins.js';
import {WorkLinks} from './work-links.js';

const HOOKS_RECHECK_MS = 4000;

/** What the command that runs the app lends it. */
export interface Project extends Pick<Workspace, 'start' | 'suspended' | 'stop'> {
	engine: Engine;
	hasHooks(): boolean;
	installHooks(): void;
}

export function projectWorkspace(host: FrameHost, project: Project): Workspace {
	const {engine} = project;

	const links = new WorkLinks(engine);

	const sessions = new SessionsPane({host, claudeDir: claudeDir(), root: engine.root, links});
	const context: PaneContext = {
		engine,
		diffs: new Diffs(engine, host.redraw),
		nameOf: agent => sessions.nameOf(agent),
	};
	const diagnostics = new DiagnosticsPane(host, context);
	const undo = new UndoPane(host, context);

	let hooks = {areInstalled: false, readAt: 0};
	function hookState(): HookState {
		if (Date.now() - hooks.readAt > HOOKS_RECHECK_MS)
			hooks = {areInstalled: project.hasHooks(), readAt: Date.now()};
		const {lastHookAt} = engine.desk;
		// Hooks may also come from the user's own settings, so their arrival counts for more than the file.
		if (lastHookAt !== undefined && (hooks.areInstalled || Date.now() - lastHookAt < 600_000)) return 'arriving';
		if (hooks.areInstalled) return 'installed';
		return sessions.hasActiveSession ? 'offered' : 'none';
	}

	let hadErrors = false;
	engine.on('change', host.redraw);
	engine.on('event', event => {
		if (event.kind !== 'settled') return;
		if (event.errors > 0 && !hadErrors && engine.config.bell) host.ring();
		hadErrors = event.errors > 0;
	});

	return {
		hasProject: true,
		panes: [diagnostics, undo, sessions],
		header: width => header(engine, hookState(), width),
		title() {
			const {errors} = engine.checks.counts();
			return `${errors > 0 ? `${count(errors, 'new error')} - ` : ''}sidelight ${basename(engine.root)}`;
		},
		async act(action, pane) {
			if (action !== 'install-hooks')
				return actAcrossPanes({host, engine, links, diagnostics, undo, sessions}, action, pane);
			project.installHooks();
			hooks.readAt = 0;
			host.say('The hooks are in .claude/settings.local.json. A running session picks them up.');
			return true;
		},
		start() {
			sessions.start();
			return project.start();
		},
		suspended: project.suspended,
		stop: async () => void (await Promise.all([project.stop(), sessions.stop()])),
	};
}
