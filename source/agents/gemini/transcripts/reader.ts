import {join} from 'node:path';
import type {CreateReader} from '../../../transcripts/reader.js';
import {fileEnds} from '../../../transcripts/simple/file-ends.js';
import {simpleReader} from '../../../transcripts/simple/simple-reader.js';
import {transcriptFiles} from '../../../transcripts/simple/transcript-files.js';
import {geminiHome} from '../home.js';
import {geminiCallOf} from '../tools.js';
import {chatSteps} from './chat-steps.js';
import {chatHeadOf, chatStore, describeDocument, isDocument, withoutStubs} from './chats.js';

export const geminiReader: CreateReader = scope => {
	const files = transcriptFiles(join(geminiHome(), 'tmp'), {
		folders: /^[^/]+(\/chats(\/[^/]+)?)?$/,
		files: /\/chats\/.*\.jsonl?$/,
		headOf: path => chatHeadOf(path, scope.root),
	});
	const endsOf = fileEnds(chatSteps);
	return simpleReader(scope, {
		...files,
		resumeCommand: ['gemini', '--resume'],
		list: async changed => withoutStubs(await files.list(changed)),
		describe: listing => (isDocument(listing.path) ? describeDocument(listing) : endsOf(listing)),
		open: ({path}) => [{store: chatStore(path)}],
		writingCallOf: geminiCallOf,
	});
};
