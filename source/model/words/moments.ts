export const momentWords = (editId: number): string =>
	editId === 0 ? 'at the first snapshot' : `right after #${editId}`;
