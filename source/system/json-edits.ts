/** Changes JSON text in place. Invariant: comments and all other members stay to the byte, so removing undoes adding. */
import {createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree} from 'jsonc-parser';

const endOf = ({offset, length}: Node): number => offset + length;
const spliced = (text: string, from: number, to: number, added = ''): string =>
	text.slice(0, from) + added + text.slice(to);
const indentStep = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
const lineBreak = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const indentAt = (text: string, offset: number): string =>
	/^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
const printed = (text: string, value: unknown, indent: string): string =>
	JSON.stringify(value, undefined, indentStep(text)).replaceAll('\n', lineBreak(text) + indent);

/** Of two members with one name, an editor would take the first and a reader the last. */
function nodeAt(text: string, path: JSONPath): Node | undefined {
	let node = parseTree(text);
	for (const key of path) {
		const named =
			node?.type === 'object' ? node.children?.filter(({children}) => children?.[0]?.value === key) : [];
		if (named && named.length > 1) throw new SyntaxError(`it has "${key}" twice`);
		node = node && findNodeAtLocation(node, [key]);
	}
	return node;
}

/** `key` is left out for a list. */
function withLast(text: string, container: Node, key: string | undefined, value: unknown): string {
	const outer = indentAt(text, container.offset);
	const indent = outer + indentStep(text);
	const closing = endOf(container) - 1;
	const place = text.slice(0, closing).trimEnd().length;
	const last = container.children?.at(-1);
	const member = `${key === undefined ? '' : `${JSON.stringify(key)}: `}${printed(text, value, indent)}`;
	const ending = place === closing && !last ? lineBreak(text) + outer : '';
	const added = spliced(text, place, place, lineBreak(text) + indent + member + ending);
	return last ? spliced(added, endOf(last), endOf(last), ',') : added;
}

/** Makes the objects on the way, and adds to a list where the path ends past its end. */
export function withJsonValue(text: string, path: JSONPath, value: unknown): string {
	const node = nodeAt(text, path);
	if (node) return spliced(text, node.offset, endOf(node), printed(text, value, indentAt(text, node.offset)));
	const key = path.at(-1) ?? '';
	const container = nodeAt(text, path.slice(0, -1));
	if (container) return withLast(text, container, typeof key === 'string' ? key : undefined, value);
	return withJsonValue(text, path.slice(0, -1), typeof key === 'string' ? {[key]: value} : [value]);
}

function commaAfter(text: string, node: Node): number {
	const scanner = createScanner(text, true);
	scanner.setPosition(endOf(node));
	scanner.scan();
	return scanner.getTokenOffset();
}

export function withoutJsonValue(text: string, path: JSONPath): string {
	const value = nodeAt(text, path);
	const member = value?.parent?.type === 'property' ? value.parent : value;
	const container = member?.parent;
	if (!member || !container?.children) return text;
	const {children} = container;
	const separated = member === children.at(-1) ? children.at(-2) : member;
	const comma = separated && commaAfter(text, separated);
	const after = comma !== undefined && comma >= endOf(member) ? spliced(text, comma, comma + 1) : text;
	const before = text.slice(0, member.offset).trimEnd();
	const rest = after.slice(endOf(member));
	// What follows on its line must not end up in a comment above it.
	const needsBreak = before.slice(before.lastIndexOf('\n') + 1).includes('//') && !/^\r?\n/.test(rest);
	const start = needsBreak ? text.slice(0, member.offset) : before;
	if (start.length === container.offset + 1 && children.length === 1 && /^\s*[\]}]/.test(rest))
		return start + rest.trimStart();
	return (comma !== undefined && comma < member.offset ? spliced(start, comma, comma + 1) : start) + rest;
}

/** Whether an object or a list has nothing in it, not even a comment. */
export function isBareJsonValue(text: string, path: JSONPath): boolean {
	const node = nodeAt(text, path);
	return !!node && /^[[{]\s*[\]}]$/.test(text.slice(node.offset, endOf(node)));
}
