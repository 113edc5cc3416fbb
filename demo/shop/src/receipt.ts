export function receipt(lines: string[]): string {
	return lines.join('\n');
}
