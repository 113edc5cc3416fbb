import type {CreateReader} from '../../../transcripts/reader.js';
import {simpleReader} from '../../../transcripts/simple/simple-reader.js';
import {geminiHome} from '../home.js';

export const geminiReader: CreateReader = scope =>
	simpleReader(scope, {
		resumeCommand: ['gemini', '--resume'],
		place: geminiHome(),
		list: () => [],
		read: () => ({steps: []}),
	});
