import type {CreateReader} from '../../../transcripts/reader.js';
import {simpleReader} from '../../../transcripts/simple/simple-reader.js';
import {opencodeHome} from '../home.js';

export const opencodeReader: CreateReader = scope =>
	simpleReader(scope, {
		resumeCommand: ['opencode', '--session'],
		place: opencodeHome(),
		list: () => [],
		read: () => ({steps: []}),
	});
