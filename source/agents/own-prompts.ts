/** Some clients pass what sidelight says at a stop on as a prompt, which must not be taken for the person's. */
const MARK = 'sidelight: ';

export const isOwnPrompt = (text: string): boolean => text.startsWith(MARK);

export const asOwnPrompt = (text: string): string =>
	isOwnPrompt(text) ? text : `${MARK}before you stop:\n${text}`;
