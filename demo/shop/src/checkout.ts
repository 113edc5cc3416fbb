import {cartTotal, type Item} from './cart';
import {formatPrice} from './price';

export function checkout(items: Item[]): string[] {
	const lines = items.map(item => `${item.name} ${formatPrice(item.cents)}`);
	return [...lines, `Total ${cartTotal(items)}`];
}
