/**
 * What other modules can learn from a Python file.
 * Invariant: only the body of a function with a written return type is left out, and only if it declares nothing.
 */
import {hash} from 'node:crypto';

const TOKEN =
	/(?<text>"""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?<comment>#[^\n]*)|\\\n|[^"'#\\\n()[\]{}]+|[\n()[\]{}]/gsy;

const TYPED_FUNCTION = /^(async\s+)?def\s.*->.*:$/s;
/** Words that declare a name elsewhere, or change what kind of function it is. */
const TELLING = /\b(global|yield|import|NotImplementedError)\b/;
/** In a protocol, a body of these alone makes the method abstract. */
const FILLER = /^(\.\.\.|pass|[a-z]*""|)$/i;
const TARGETS = /^.*[^=!<>]=(?!=)|\bfor\b.*?\bin\b|\bas\b.*|^[\w.\s]+:(?=\s*\S)/gs;
const ATTRIBUTE = /\.\s*\p{ID_Start}\p{ID_Continue}*(?![\p{ID_Continue}.[(])/u;

/** One statement, however many lines it takes. */
interface Statement {
	source: string;
	/** With empty strings, and without comments, indentation, and the arguments of calls. */
	code: string;
	indent: number;
}

/** Undefined where a string or a bracket is left open. */
function statementsOf(text: string): Statement[] | undefined {
	const statements: Statement[] = [];
	const brackets: {isCall: boolean}[] = [];
	let start = 0;
	let end = 0;
	let code = '';
	for (const {0: token, groups, index} of text.matchAll(TOKEN)) {
		end = index + token.length;
		if (')]}'.includes(token) && !brackets.pop()) return undefined;
		const isKept = !groups?.comment && !brackets.some(({isCall}) => isCall);
		if (isKept) code += groups?.text ? '""' : token;
		if ('([{'.includes(token)) brackets.push({isCall: token === '(' && /[\w)\]]\($/.test(code.slice(-2))});
		if (token !== '\n' || brackets.length > 0) continue;
		statements.push({source: text.slice(start, end), code: code.trim(), indent: code.search(/\S|$/)});
		start = end;
		code = '';
	}
	return end === text.length && brackets.length === 0 ? statements : undefined;
}

/** Assigning to an attribute declares it, with a type that any line before may have a part in. */
const declares = ({source, code}: Statement): boolean =>
	TELLING.test(source) ||
	/#\s*pyright:/.test(source) ||
	(code.match(TARGETS) ?? []).some(target => ATTRIBUTE.test(target));

/** Equal for two versions of a file that are the same to all others. Undefined for one that is not understood. */
export function pythonOutlineOf(text: string): string | undefined {
	const statements = statementsOf(`${text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')}\n`);
	if (!statements) return undefined;
	const kept: string[] = [];
	for (let at = 0; at < statements.length; at++) {
		const {source, code, indent} = statements[at] as Statement;
		if (source.trim() !== '') kept.push(source);
		if (!TYPED_FUNCTION.test(code)) continue;
		let end = at + 1;
		while (statements[end]?.code === '' || (statements[end]?.indent ?? 0) > indent) end++;
		const body = statements.slice(at + 1, end);
		if (!body.some(declares) && !body.every(each => FILLER.test(each.code))) at = end - 1;
	}
	return hash('sha1', kept.join(''));
}
