import type {OwnCommand} from '../../checks/commands/types.js';
import {surveyServers, unusedCheckers} from '../../languages/survey.js';
import type {Config} from '../../model/config.js';
import {count} from '../../system/words.js';
import {type Diagnosis, fault, note, ok} from './finding.js';

const ORIGINS = {bundled: 'bundled', project: "the project's own", path: 'on PATH', config: 'named by you'};

function commandFinding(name: string, {text, origin, unfollowed}: OwnCommand): Diagnosis {
	const stands = `${name} stands for: ${text}${origin ? ` (${origin})` : ''}`;
	if (unfollowed.length === 0) return ok(stands);
	return note(
		stands,
		`It does not follow ${unfollowed.join(' ')}, so its checks are incomplete. Run the command yourself.`,
	);
}

export function servers(root: string, config: Config, files: string[]): Diagnosis[] {
	const planned = surveyServers(root, config, files).flatMap(
		({name, language, root: folder, files: amount, command, origin, install, obstacle, isSide, standsFor}) => {
			const serves = `${name} for ${count(amount, `${language} file`)}${folder ? ` in ${folder}` : ''}`;
			if (obstacle?.isNotice) return note(`${serves} does not start. ${obstacle.cause}`, obstacle.nextStep);
			if (obstacle) return fault({...obstacle, cause: `${serves} cannot start. ${obstacle.cause}`});
			if (!command) return note(`${serves} is not installed.`, install);
			const found = ok(`${serves}, ${ORIGINS[origin ?? 'path']}: ${command.join(' ')}`);
			const side = note(
				`No script uses that config, so ${name} reports only what an edit causes there.`,
				'Run it yourself for the older problems.',
			);
			return [found, ...standsFor.map(each => commandFinding(name, each)), ...(isSide ? [side] : [])];
		},
	);
	const unused = unusedCheckers(root, config, files).map(({cause, nextStep}) => note(cause, nextStep));
	const none = note(
		'No file here is in a language with a built-in adapter.',
		'Name a server with --server and --extensions.',
	);
	return planned.length + unused.length > 0 ? [...planned, ...unused] : [none];
}
