import {RunningInstance} from '../agent/instance.js';
import {count} from '../base/words.js';
import type {Drain} from '../diagnostics/delivery-tracker.js';
import {formatDiagnosticsSummary} from '../diagnostics/format.js';
import {agentLabel} from '../engine/agents/agent-id.js';
import type {EngineEvent} from '../engine/events.js';
import {editLine} from './edit-line.js';
import {editJson, problemJson} from './json-shapes.js';
import {inform, print, printJson} from './output.js';
import {projectRoot} from './project.js';
import {type RunOptions, runConfig} from './run-config.js';

/** The registry's files, each with its path in the project, and the same problems as `check` lists them. */
function drainJson({files, problems, more}: Drain) {
	const pathOf = new Map(problems.map(({diagnostic, path}) => [diagnostic, path]));
	const withPaths = files.map(file => ({...file, path: file.diagnostics.map(each => pathOf.get(each))[0]}));
	return {files: withPaths, problems: problems.map(problemJson), text: formatDiagnosticsSummary(files), more};
}

function asJson(event: EngineEvent): object {
	if (event.kind === 'edit') return {event: 'edit', edit: editJson(event.edit)};
	if (event.kind === 'trouble') return {event: 'trouble', ...event.trouble};
	if (event.kind === 'feed') {
		const {told, drain} = event.entry;
		if (!told) return {event: 'diagnostics', ...drainJson(drain)};
		return {event: 'told', sessionId: told.agent.sessionId, agentId: told.agent.agentId, text: told.text};
	}
	const {kind, ...fields} = event;
	return {event: kind, ...fields};
}

function asText(event: Exclude<EngineEvent, {kind: 'trouble'}>): string {
	switch (event.kind) {
		case 'ready':
			return `Watching ${count(event.files, 'file')}. From here on every change can be undone.`;
		case 'edit':
			return editLine(event.edit, new Date(event.edit.time).toTimeString().slice(0, 8));
		case 'feed': {
			const {told, drain} = event.entry;
			if (told) return `Told ${agentLabel(told.agent)}:\n${told.text}`;
			return formatDiagnosticsSummary(drain.files) + (drain.more > 0 ? `\n… and ${drain.more} more` : '');
		}
		case 'settled': {
			const counts = `${count(event.errors, 'new error')}, ${count(event.warnings, 'new warning')}`;
			return event.complete
				? `Checked: ${counts}.`
				: `Not all could be checked ("sidelight check" says why): ${counts}.`;
		}
	}
}

export async function run(options: RunOptions & {json?: boolean}): Promise<number> {
	const instance = new RunningInstance(projectRoot(options), await runConfig(options));
	instance.engine.on('event', event => {
		if (event.kind === 'trouble') inform(`${event.trouble.cause}\n${event.trouble.nextStep}`);
		if (options.json) printJson(asJson(event));
		else if (event.kind !== 'trouble') print(asText(event));
	});
	const signalled = new Promise(resolve => {
		for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
	});
	try {
		await Promise.race([signalled, instance.start({needsStore: true}).then(() => signalled)]);
	} finally {
		await instance.stop();
	}
	return 0;
}
