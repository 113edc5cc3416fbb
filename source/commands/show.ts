import {UserError} from '../system/errors.js';
import {printable} from '../system/printable.js';
import {resolveMoment} from './moments.js';
import {inform} from './output.js';
import {type ProjectOption, projectFile, rootOfHistory} from './project.js';
import {withHistory} from './with-history.js';

export async function run(file: string, options: ProjectOption & {at: string}): Promise<void> {
	const root = rootOfHistory(options);
	const path = projectFile(root, file, options);
	const {base64, isLink} = await withHistory(root, async history =>
		history.bytesAt(path, await resolveMoment(history, options.at)),
	);
	if (base64 === undefined)
		throw new UserError({cause: `The stored copy of ${path} is damaged.`, nextStep: 'Run "sidelight doctor".'}, 1);
	const bytes = Buffer.from(base64, 'base64');
	if (isLink) inform(`${path} was a link, and this is its target.`);
	// A terminal would act on the escapes in it. A file or a program gets the exact bytes.
	process.stdout.write(process.stdout.isTTY ? printable(bytes.toString()) : bytes);
}
