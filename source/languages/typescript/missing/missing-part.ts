import type {Lack} from '../../../model/baselines.js';
import type {LspDiagnostic} from '../../../model/diagnostics.js';

/** Something that an install or a build would put in place. Paths are relative to the project. */
export interface MissingPart extends Lack {
	/** Whether its lack can cause the problem. `missedIn` are the files whose problems show the lack, at least one. */
	mayCause(path: string, diagnostic: LspDiagnostic, missedIn: ReadonlySet<string>): boolean;
}

/** Gives the parts that a problem shows to be missing, each always as the same object. */
export type MissingPartFinder = (path: string, diagnostic: LspDiagnostic) => MissingPart[];

/** Ways of saying that a module, its types, a package of types or a base config is missing. The first quote names it. */
const NOT_FOUND = [2307, 2664, 2688, 2792, 2875, 2882, 6053, 7016];

export const missedBy = ({code, message}: LspDiagnostic): string | undefined =>
	NOT_FOUND.includes(Number(code)) ? /'(.*?)'/.exec(message)?.[1] : undefined;
