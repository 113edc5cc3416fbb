/** Quantities as people read them. */

/** The first use of a locale costs a short command a tenth of its time. */
const grouped = (amount: number): string => (amount < 1000 ? String(amount) : amount.toLocaleString('en-US'));

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
	`${grouped(amount)} ${amount === 1 ? noun : plural}`;

/** A short age such as "8 s" or "3 h". */
export function age(time: number): string {
	const seconds = Math.max(0, Math.floor((Date.now() - time) / 1000));
	if (seconds < 60) return `${seconds} s`;
	if (seconds < 3600) return `${Math.floor(seconds / 60)} m`;
	if (seconds < 86_400) return `${Math.floor(seconds / 3600)} h`;
	return `${Math.floor(seconds / 86_400)} d`;
}

export const MEGABYTE = 1024 * 1024;

export function byteSize(bytes: number): string {
	const units = ['B', 'KB', 'MB', 'GB'];
	const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
	const amount = bytes / 1024 ** power;
	return `${amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount)} ${units[power]}`;
}

export const megabyteSize = (megabytes: number): string => byteSize(megabytes * MEGABYTE);

/** The first few names, then how many more there are. */
export const someOf = (names: readonly string[], most = 5): string =>
	names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');

/** In the person's own time zone. */
export const clockTime = (time: number): string => new Date(time).toTimeString().slice(0, 8);

/** As many whole characters as fit in that many bytes. */
export const firstBytesOf = (text: string, bytes: number): string =>
	text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
