/** The body of a "GIT binary patch": each version whole, deflated, in base 85. */
import {deflateSync} from 'node:zlib';

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
/** A line begins with the letter that stands for its count of bytes. */
const LENGTHS = DIGITS.slice(10, 62);

function line(bytes: Buffer): string {
	const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
	const characters = [LENGTHS[bytes.length - 1]];
	for (let at = 0; at < padded.length; at += 4) {
		const word = padded.readUInt32BE(at);
		for (let power = 85 ** 4; power >= 1; power /= 85) characters.push(DIGITS[Math.floor(word / power) % 85]);
	}
	return characters.join('');
}

function literal(bytes: Buffer): string[] {
	const packed = deflateSync(bytes);
	const lines = [`literal ${bytes.length}`];
	for (let at = 0; at < packed.length; at += LENGTHS.length)
		lines.push(line(packed.subarray(at, at + LENGTHS.length)));
	return [...lines, ''];
}

/** The old version comes second, for `git apply -R`. */
export const binaryPatch = (before: Buffer, after: Buffer): string =>
	`${['GIT binary patch', ...literal(after), ...literal(before)].join('\n')}\n`;
