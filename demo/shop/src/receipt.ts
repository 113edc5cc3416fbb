export function receipt(lines: string[]): string {
	return lines.join('\n');
}

export function receiptNumber(day: Date, serial: number): string {
	const date = day.toISOString().slice(0, 10).replaceAll('-', '');
	const padded = String(serial).padStart(4, '0');
	return `${date}-${padded}`;
}

export function refundDays(isMember: boolean): number {
	return isMember ? 60 : 30;
}
