/** Decides which exports an edit to a TypeScript 7 file changes. Invariant: in doubt, they are changed. */
import {type Node, SyntaxKind} from 'typescript/ast';
import {type Project, TypeFormatFlags} from 'typescript/async';
import {changedExports, losesExport} from '../reach/name-flow.js';
import {statementOutlineOf} from '../reach/outline.js';
import {WHOLE} from '../reach/statement-names.js';
import {DEPTHS, type Summary} from '../reach/summary.js';

export interface FileVersion {
	project: Project;
	summary: Summary | undefined;
}

/**
 * Names and primitives only. Two literal, object or function types can print alike and still behave differently,
 * for one by widening, and `any` may stand for a type that could not be printed.
 */
const isPlain = (type: string) => /^[\w$<>,|[\] ]+$/.test(type) && !/\b(\d|any\b|true\b|false\b)/.test(type);

async function returnsPlainType({checker}: Project, declaration: Node): Promise<boolean> {
	const returned = await checker.getReturnTypeOfSignature(await checker.getSignatureFromDeclaration(declaration));
	return isPlain(await checker.typeToString(returned, undefined, TypeFormatFlags.NoTruncation));
}

/** Undefined when the declarations do not tell all that the file's inferring functions return. */
async function declarationsOf({project}: FileVersion, file: string): Promise<string | undefined> {
	const source = await project.program.getSourceFile(file);
	if (!source || source.text.includes('@internal')) return undefined;
	const inferring = [...source.statements].flatMap(
		statement => statementOutlineOf(statement, source, SyntaxKind).inferring,
	);
	const [{emitSkipped, diagnostics, outputFiles}, plain] = await Promise.all([
		project.program.getDeclarationEmit([file]),
		Promise.all(inferring.map(declaration => returnsPlainType(project, declaration))),
	]);
	if (emitSkipped || diagnostics.length > 0 || plain.includes(false)) return undefined;
	return [...outputFiles].find(([name]) => !name.endsWith('.map'))?.[1].text;
}

export async function exportsChangedIn(file: string, before: FileVersion, after: FileVersion): Promise<string[]> {
	const {declaration, composite} = after.project.program.getCompilerOptions();
	if ((declaration || composite) && losesExport(before.summary, after.summary)) return [WHOLE];
	const changed = changedExports(before.summary, after.summary, DEPTHS.inferring);
	// Declarations do not show all of what such a body refers to, such as the private members of a class.
	const isOnlyInferred =
		changed.length > 0 && changedExports(before.summary, after.summary, DEPTHS.outline).length === 0;
	if (!isOnlyInferred) return changed;
	const declared = await declarationsOf(after, file);
	return declared !== undefined && declared === (await declarationsOf(before, file)) ? [] : changed;
}
