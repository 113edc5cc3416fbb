/** The lines that the projection skips. A few tell of something that happened; the rest are bookkeeping. */
import {stripVTControlCharacters} from 'node:util';
import type {LspDiagnostic, LspFileDiagnostics} from '../../../../model/diagnostics.js';
import {notice, type Step} from '../../../../model/steps.js';
import {asCount, asFields, asList, asText, type Fields} from '../../../../system/fields.js';
import {count} from '../../../../system/words.js';
import {userStep} from './user-text.js';

const SEVERITIES = ['error', 'warn', 'info', 'hint'];

function diagnosticOf({message, severity, range, code, source}: Fields): LspDiagnostic {
	const start = asFields(asFields(range).start);
	const word = asText(severity)?.toLowerCase();
	return {
		message: asText(message) ?? '',
		severity: word ? SEVERITIES.findIndex(each => word.startsWith(each)) + 1 : asCount(severity),
		range: {start: {line: asCount(start.line), character: asCount(start.character)}},
		code: typeof code === 'number' ? code : asText(code),
		source: asText(source),
	};
}

const diagnosticsOf = ({uri, diagnostics}: Fields): LspFileDiagnostics => ({
	uri: asText(uri) ?? '',
	diagnostics: asList(diagnostics).map(asFields).map(diagnosticOf),
});

/** A string, or a list of strings or text blocks. */
export function textsIn(value: unknown): string[] {
	const items = Array.isArray(value) ? value : [value];
	return items.map(item => asText(item) ?? asText(asFields(item).text)).filter(text => text !== undefined);
}

function attachmentStep(raw: Fields, attachment: Fields): Step | undefined {
	const hook = `Hook ${asText(attachment.hookName) ?? ''}`.trim();
	switch (attachment.type) {
		case 'diagnostics':
			return {kind: 'diagnostics', files: asList(attachment.files).map(asFields).map(diagnosticsOf)};
		case 'queued_command':
			return userStep(raw, textsIn(attachment.prompt), []);
		case 'hook_additional_context':
			return notice('hook', hook, textsIn(attachment.content).join('\n\n'));
		case 'hook_blocking_error': {
			const reason = asText(attachment.blockingError) ?? asText(asFields(attachment.blockingError).blockingError);
			return notice('failure', hook, reason);
		}
		default:
			return undefined;
	}
}

function apiError(raw: Fields): Step {
	let error = asFields(raw.error);
	const status = asCount(error.status);
	while (!asText(error.message) && error.error) error = asFields(error.error);
	const attempt = asCount(raw.retryAttempt);
	const retry = attempt ? `Retry ${attempt} of ${asCount(raw.maxRetries)}.` : '';
	const text = [asText(error.message) ?? asText(raw.content), retry].filter(Boolean).join('\n\n');
	return notice('failure', status ? `API error ${status}` : 'API error', text);
}

function systemStep(raw: Fields): Step | undefined {
	const content = asText(raw.content) ?? '';
	switch (raw.subtype) {
		case 'compact_boundary': {
			const {trigger, preTokens} = asFields(raw.compactMetadata);
			const facts = [asText(trigger), asCount(preTokens) && `from ${count(asCount(preTokens), 'token')}`];
			return notice('compaction', 'Compacted', facts.filter(Boolean).join(', '));
		}
		case 'api_error':
			return apiError(raw);
		case 'away_summary':
			return notice('summary', 'Recap', content || asText(raw.summary));
		case 'local_command': {
			const step = userStep(raw, [content], []);
			return step.kind === 'notice' ? step : notice('command', 'Command', content);
		}
		default:
			return raw.level === 'error' ? notice('failure', 'Error', stripVTControlCharacters(content)) : undefined;
	}
}

export function clientStep(raw: Fields): Step {
	const attachment = asFields(raw.attachment);
	let step: Step | undefined;
	if (raw.type === 'attachment') step = attachmentStep(raw, attachment);
	if (raw.type === 'system') step = systemStep(raw);
	const name = [asText(raw.type) ?? 'untyped line', asText(raw.subtype) ?? asText(attachment.type)];
	return step ?? notice('aside', name.filter(Boolean).join(' '));
}
