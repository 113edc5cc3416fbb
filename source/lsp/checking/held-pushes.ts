/** For servers that push a whole workspace. What they push on the way to a result is not yet a result. */
import type {LspDiagnostic} from '../../diagnostics/types.js';
import type {FileResults, Round, Session} from '../adapter.js';
import {onPush} from './diagnostics.js';

/** Returns the function to call once the server has settled, which reports the results and gives them back. */
export function holdPushes(
	session: Session,
): (round: Round, isShown: (diagnostic: LspDiagnostic, path: string) => boolean) => LspDiagnostic[] {
	const latest: FileResults = new Map();
	onPush(session, (path, diagnostics) => latest.set(path, diagnostics));
	return ({changes}, isShown) => {
		for (const {path, kind} of changes) if (kind === 'deleted') latest.set(path, []);
		// All of them, since a server does not push again what an edit left as it was.
		return [...latest].flatMap(([path, diagnostics]) => {
			const shown = diagnostics.filter(each => isShown(each, path));
			session.report(path, shown);
			if (diagnostics.length === 0) latest.delete(path);
			return shown;
		});
	};
}
