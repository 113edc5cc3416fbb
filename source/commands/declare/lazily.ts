import type {Command} from 'commander';

/** A command may resolve to its exit code, which is otherwise 0. */
type Runner = {run(...values: unknown[]): Promise<number> | Promise<void>};

/** Calls `run` with the command's positional arguments, then its options, `-C` included. */
export async function runCommand(command: Command, {run}: Runner): Promise<void> {
	process.exitCode = (await run(...command.processedArgs, command.optsWithGlobals())) ?? 0;
}

/** Adds a command whose code is loaded only when it is run. */
export function lazyCommand(program: Command, name: string, load: () => Promise<Runner>): Command {
	const command = program.command(name);
	return command.action(async () => runCommand(command, await load()));
}
