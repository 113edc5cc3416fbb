import {formatPrice} from './price';

export interface Item {
	name: string;
	cents: number;
}

export function cartTotal(items: Item[]): string {
	const sum = items.reduce((all, item) => all + item.cents, 0);
	return formatPrice(sum);
}
