/** Decides whether an edit to one file can be seen from others. Invariant: in doubt, it can. */
import {type Node, type SourceFile, SyntaxKind} from 'typescript/ast';
import {type Project, TypeFormatFlags} from 'typescript/async';
import {hasSurface, isGlobal, surfaceOf} from './surface.js';

export interface FileVersion {
	project: Project;
	source: SourceFile;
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

/** Undefined when the declarations do not tell all that the inferring functions return. */
async function declarationsOf({project, source}: FileVersion, inferring: Node[]): Promise<string | undefined> {
	if (source.text.includes('@internal')) return undefined;
	const [{emitSkipped, diagnostics, outputFiles}, plain] = await Promise.all([
		project.program.getDeclarationEmit([source.fileName]),
		Promise.all(inferring.map(declaration => returnsPlainType(project, declaration))),
	]);
	if (emitSkipped || diagnostics.length > 0 || plain.includes(false)) return undefined;
	return [...outputFiles].find(([name]) => !name.endsWith('.map'))?.[1].text;
}

export async function staysInFile(before: FileVersion, after: FileVersion): Promise<boolean> {
	if (before.source.text === after.source.text) return true;
	if (!hasSurface(after.source.fileName) || isGlobal(before.source) || isGlobal(after.source)) return false;
	const [old, now] = [surfaceOf(before.source, SyntaxKind), surfaceOf(after.source, SyntaxKind)];
	if (old.fixed !== now.fixed) return false;
	if (old.inferred === now.inferred) return true;
	const declared = await declarationsOf(after, now.inferring);
	return declared !== undefined && declared === (await declarationsOf(before, old.inferring));
}
