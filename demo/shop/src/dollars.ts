export const toDollars = (cents: number): number => cents / 100;
