import type {CreateReader} from '../../../transcripts/reader.js';
import {simpleReader} from '../../../transcripts/simple/simple-reader.js';
import {codexHome} from '../home.js';

export const codexReader: CreateReader = scope =>
	simpleReader(scope, {
		resumeCommand: ['codex', 'resume'],
		place: codexHome(),
		list: () => [],
		read: () => ({steps: []}),
	});
