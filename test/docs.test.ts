import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {marked} from 'marked';
import {expect, test} from 'vitest';
import {checkout} from './support/scratch.js';

const pagesIn = folder =>
	readdirSync(join(checkout, folder))
		.filter(name => name.endsWith('.md'))
		.map(name => join(folder, name));

function tokensOf(page, ...types) {
	const found = [];
	marked.walkTokens(marked.lexer(readFileSync(join(checkout, page), 'utf8')), token => {
		if (types.includes(token.type)) found.push(token);
	});
	return found;
}

/** As GitHub makes it. */
const anchorOf = ({text}) =>
	text
		.toLowerCase()
		.replace(/[^\p{L}\p{N} _-]/gu, '')
		.replaceAll(' ', '-');

const linksOf = page =>
	tokensOf(page, 'link', 'image')
		.filter(({href}) => !href.includes('://'))
		.map(({href}) => {
			const [path, anchor] = href.split('#');
			return {page, target: path ? join(dirname(page), path) : page, anchor};
		});

test('each link in the docs leads to a file, and to a heading in it', () => {
	const isBroken = ({target, anchor}) =>
		!existsSync(join(checkout, target)) || (anchor && !tokensOf(target, 'heading').map(anchorOf).includes(anchor));
	expect([...pagesIn(''), ...pagesIn('docs')].flatMap(linksOf).filter(isBroken)).toEqual([]);
});

test('the README leads to every page', () => {
	expect(linksOf('README.md').map(({target}) => target)).toEqual(expect.arrayContaining(pagesIn('docs')));
});
