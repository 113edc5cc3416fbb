/** The source, as the compiler's parser reads it. */
import {readdirSync, readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import ts from 'typescript-6';
import {checkout} from './scratch.js';

const source = join(checkout, 'source');
const withoutExtension = file => file.replace(/\.\w+$/, '');

function importedBy(node) {
	if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier?.text;
	const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
	return isDynamic ? node.arguments[0].text : undefined;
}

function exportedBy(statement) {
	if (!statement.modifiers?.some(({kind}) => kind === ts.SyntaxKind.ExportKeyword)) return [];
	return (statement.declarationList?.declarations ?? [statement]).map(({name}) => name?.text).filter(Boolean);
}

/** `words` are its names and strings. `path` and `imports` are relative to source/, and `packages` are the other imports. */
function parse(file) {
	const text = readFileSync(join(source, file), 'utf8');
	const tree = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
	const specifiers = [];
	const words = [];
	function visit(node) {
		const specifier = importedBy(node);
		if (specifier) specifiers.push(specifier);
		else if (typeof node.text === 'string') words.push(node.text);
		ts.forEachChild(node, visit);
	}
	ts.forEachChild(tree, visit);
	return {
		path: withoutExtension(file),
		folder: file.includes('/') ? file.split('/')[0] : '',
		text,
		words,
		imports: specifiers
			.filter(name => name.startsWith('.'))
			.map(name => withoutExtension(join(dirname(file), name))),
		packages: specifiers.filter(name => !name.startsWith('.')),
		exports: [...new Set(tree.statements.flatMap(exportedBy))],
	};
}

export const sourceFiles = readdirSync(source, {recursive: true})
	.filter(file => /\.tsx?$/.test(file))
	.map(parse);
