import {join} from 'node:path';
import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {followedFiles} from '../../../transcripts/files/followed-files.js';
import {fieldsOf} from '../../../transcripts/files/lines.js';
import type {CreateReader} from '../../../transcripts/reader.js';
import {fileEnds} from '../../../transcripts/simple/file-ends.js';
import {simpleReader} from '../../../transcripts/simple/simple-reader.js';
import {transcriptFiles} from '../../../transcripts/simple/transcript-files.js';
import {codexHome} from '../home.js';
import {codexCallOf} from '../tools.js';
import {rolloutSteps} from './rollout-steps.js';
import {rolloutHeadOf, rolloutListings, rolloutParts} from './rollouts.js';

export const codexReader: CreateReader = scope => {
	const home = codexHome();
	const files = transcriptFiles(join(home, 'sessions'), {files: /\.jsonl$/, headOf: rolloutHeadOf});
	const endsOf = fileEnds(rolloutSteps());
	const titlesIn = followedFiles({
		start: () => ({gathered: new Map<unknown, string | undefined>(), offset: 0}),
		take(line, titles) {
			const {id, thread_name} = fieldsOf(line) ?? {};
			titles.set(id, asText(thread_name));
		},
	});
	return simpleReader(scope, {
		...files,
		resumeCommand: ['codex', 'resume'],
		list: async changed => rolloutListings(await files.list(changed)),
		async describe(listing) {
			const titles = await titlesIn(join(home, 'session_index.jsonl')).catch(ignoreSystemError);
			const ends = endsOf(listing);
			return {...ends, title: titles?.get(listing.sessionId) ?? ends.title};
		},
		open: rolloutParts,
		writingCallOf: codexCallOf,
	});
};
