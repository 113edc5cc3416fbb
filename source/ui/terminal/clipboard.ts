/** The system's clipboard. Invariant: the text only ever goes to a program's standard input, never through a shell. */
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {ignoreSystemError} from '../../system/errors.js';
import {inTime} from '../../system/in-time.js';

/** A program whose display does not answer must not hold the keys for long. */
const PATIENCE_MS = 3000;

interface Copier {
	program: string;
	words?: string[];
	env?: NodeJS.ProcessEnv;
	encoding?: BufferEncoding;
}

/** In the order in which they are tried. */
function copiers(env: NodeJS.ProcessEnv): Copier[] {
	// Over SSH, this machine's clipboard is not the person's.
	if (env.SSH_CONNECTION || env.SSH_CLIENT || env.SSH_TTY) return [];
	// pbcopy reads its input in the locale's encoding, and as Mac Roman where no locale is set.
	const found: Copier[] = [{program: 'pbcopy', env: {LC_ALL: 'en_US.UTF-8'}}];
	// clip.exe reads UTF-8 as the console's code page, and would copy a byte order mark along.
	if (env.WSL_DISTRO_NAME || env.WSL_INTEROP) found.push({program: 'clip.exe', encoding: 'utf16le'});
	// Left to guess the type, wl-copy takes a diff for something that is not text.
	if (env.WAYLAND_DISPLAY) found.push({program: 'wl-copy', words: ['--type', 'text/plain;charset=utf-8']});
	if (env.DISPLAY) {
		found.push({program: 'xclip', words: ['-selection', 'clipboard']});
		found.push({program: 'xsel', words: ['--clipboard', '--input']});
	}
	return found;
}

async function copyWith({program, words = [], env, encoding}: Copier, text: string): Promise<boolean> {
	// Some leave a process behind that serves the text, which must outlive the app and hold none of its streams.
	const child = spawn(program, words, {
		env: {...process.env, ...env},
		stdio: ['pipe', 'ignore', 'ignore'],
		detached: true,
	});
	// A program that ends without reading is judged by its exit code.
	child.stdin.on('error', () => {}).end(Buffer.from(text, encoding));
	const hasEnded = await inTime(once(child, 'exit'), PATIENCE_MS);
	if (!hasEnded) child.kill('SIGKILL');
	return child.exitCode === 0;
}

/** Resolves to false if there is no clipboard here that takes the text. */
export async function copyToClipboard(text: string): Promise<boolean> {
	for (const copier of copiers(process.env)) {
		if (await copyWith(copier, text).catch(ignoreSystemError)) return true;
	}
	return false;
}
