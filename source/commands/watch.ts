import {Attachment} from '../daemon/attachment.js';
import type {EventBatch} from '../daemon/protocol.js';
import {type AgentNames, agentLabel, agentName} from '../model/agent-id.js';
import type {EngineEvent} from '../model/events.js';
import type {Drain} from '../model/problems.js';
import {formatDiagnosticsSummary} from '../model/words/diagnostics.js';
import {loadConfig} from '../project/config.js';
import {trust} from '../project/trust.js';
import {describeError} from '../system/errors.js';
import {clockTime, count} from '../system/words.js';
import {editLine} from './edit-line.js';
import {editJson, problemJson} from './json-shapes.js';
import {inform, print, printJson} from './output.js';
import {projectRoot} from './project.js';
import {instanceFlags, type RunOptions} from './run-config.js';

const LONGEST_FAREWELL_MS = 2000;

/** The registry's files, each with its path in the project, and the same problems as `check` lists them. */
function drainJson({files, problems, more}: Drain) {
	let first = 0;
	const withPaths = files.map(file => {
		const path = problems[first]?.path;
		first += file.diagnostics.length;
		return {...file, path};
	});
	return {files: withPaths, problems: problems.map(problemJson), text: formatDiagnosticsSummary(files), more};
}

function asJson(event: EngineEvent): object {
	if (event.kind === 'edit') return {event: 'edit', edit: editJson(event.edit)};
	if (event.kind === 'error') return {event: 'trouble', ...event.error};
	if (event.kind === 'feed') {
		const {told, drain} = event.entry;
		if (!told) return {event: 'diagnostics', ...drainJson(drain)};
		return {event: 'told', sessionId: told.agent.sessionId, agentId: told.agent.agentId, text: told.text};
	}
	const {kind, ...fields} = event;
	return {event: kind, ...fields};
}

function asText(event: Exclude<EngineEvent, {kind: 'error'}>, names: AgentNames): string {
	switch (event.kind) {
		case 'ready':
			return `Watching ${count(event.files, 'file')}. From here on every change can be undone.`;
		case 'edit':
			return editLine(event.edit, clockTime(event.edit.time), names);
		case 'feed': {
			const {told, drain} = event.entry;
			if (told) return `Told ${agentLabel(told.agent, agentName(names, told.agent))}:\n${told.text}`;
			return formatDiagnosticsSummary(drain.files) + (drain.more > 0 ? `\n… and ${drain.more} more` : '');
		}
		case 'settled': {
			const counts = `${count(event.errors, 'new error')}, ${count(event.warnings, 'new warning')}`;
			const outcome = event.complete ? 'Checked' : 'Not all could be checked ("sidelight check" says why)';
			return `${outcome}: ${counts}.`;
		}
	}
}

export async function run(options: RunOptions & {json?: boolean}): Promise<void> {
	function show({events, agentNames}: EventBatch): void {
		for (const event of events) {
			if (event.kind === 'error') inform(describeError(event.error));
			if (options.json) printJson(asJson(event));
			else if (event.kind !== 'error') print(asText(event, agentNames));
		}
	}
	const signalled = new Promise(resolve => {
		for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
	});
	const root = projectRoot(options);
	const need = {neededBy: 'watch', flags: instanceFlags(options), config: await loadConfig()} as const;
	trust(root);
	const attachment = new Attachment(root, need, {
		wantsEvents: true,
		async follow({call}) {
			for (;;) show(await call.nextEvents());
		},
		onInterruption(interruption) {
			if (interruption.kind === 'stopped') inform(`sidelight has been stopped on ${root}.`);
			if (interruption.kind === 'died')
				show({events: [{kind: 'error', error: interruption.error}], agentNames: {}});
		},
	});
	// Output that nobody reads would otherwise keep the process alive.
	void signalled.then(() => setTimeout(() => process.exit(), LONGEST_FAREWELL_MS).unref());
	await Promise.race([signalled, attachment.run(true)]);
	const last = await attachment.close();
	if (last) show(last);
}
