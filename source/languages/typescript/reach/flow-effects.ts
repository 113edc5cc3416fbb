/**
 * Finds the declarations that also change what later statements see of other variables, as `const n = list.push(1)` does.
 * Invariant: every expression for which the compiler's binder records a change in the flow of control is found.
 */
import type {Kinds, Syntax} from './outline.js';
import {isCalledAtOnce} from './outline.js';

/** These give an array with no written type the type of their arguments. */
const EVOLVING = ['push', 'unshift'];

function hasEffect(node: Syntax, Kind: Kinds): boolean {
	switch (node.kind) {
		case Kind.BinaryExpression: {
			const operator = node.operatorToken?.kind ?? Kind.Unknown;
			// Either side of a comma can be the call of an assertion.
			return operator === Kind.CommaToken || (operator >= Kind.FirstAssignment && operator <= Kind.LastAssignment);
		}
		case Kind.PrefixUnaryExpression:
		case Kind.PostfixUnaryExpression:
			return node.operator === Kind.PlusPlusToken || node.operator === Kind.MinusMinusToken;
		case Kind.PropertyAccessExpression:
			return EVOLVING.includes(node.name?.text ?? '');
		case Kind.FunctionExpression:
		case Kind.ArrowFunction:
			return isCalledAtOnce(node, Kind);
		default:
			return node.kind === Kind.DeleteExpression || node.kind === Kind.ClassStaticBlockDeclaration;
	}
}

export function altersFlow(statement: Syntax, Kind: Kinds): boolean {
	const waiting = [statement];
	for (let node = waiting.pop(); node; node = waiting.pop()) {
		if (hasEffect(node, Kind)) return true;
		// The body of a function or a namespace has a flow of its own.
		const {body} = node;
		node.forEachChild(child => {
			if (child !== body) waiting.push(child);
		});
	}
	return false;
}
