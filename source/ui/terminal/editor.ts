import {spawn} from 'node:child_process';
import {once} from 'node:events';

const TAKES_GOTO = /(^|\/)(code|code-insiders|codium|cursor|windsurf)['"]?(\s|$)/;
const TAKES_LINE_AFTER_PATH = /(^|\/)(subl|zed|hx|helix)['"]?(\s|$)/;

function placeArguments(editor: string, path: string, line: number | undefined): string[] {
	if (line === undefined) return [path];
	if (TAKES_GOTO.test(editor)) return ['--goto', `${path}:${line}`];
	return TAKES_LINE_AFTER_PATH.test(editor) ? [`${path}:${line}`] : [`+${line}`, path];
}

/** Runs the person's editor on an absolute path until it exits. Resolves to what went wrong, if anything. */
export async function runEditor(path: string, line?: number): Promise<string | undefined> {
	const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
	// By convention the variable is a shell command. The path is passed as an argument, never as shell text.
	const child = spawn('/bin/sh', ['-c', `${editor} "$@"`, 'sh', ...placeArguments(editor, path, line)], {
		stdio: 'inherit',
	});
	const [code] = await once(child, 'exit');
	if (code === 126 || code === 127) return `Cannot run "${editor}". Set $VISUAL or $EDITOR to your editor.`;
	return code === 0 ? undefined : `"${editor}" ended with ${code === null ? 'a signal' : `status ${code}`}.`;
}
