import type {Command} from 'commander';

/** A command resolves to its exit code. */
type Runner<Arguments extends unknown[]> = {run: (...values: Arguments) => Promise<number>};

/** Calls the command's `run` with its positional arguments, then its options, `-C` included. */
export function lazily<Arguments extends unknown[]>(load: () => Promise<Runner<Arguments>>) {
	return async function (this: Command): Promise<void> {
		const {run} = await load();
		process.exitCode = await run(...([...this.processedArgs, this.optsWithGlobals()] as unknown as Arguments));
	};
}
