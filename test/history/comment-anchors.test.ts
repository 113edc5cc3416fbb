import {expect, test} from 'vitest';
import {anchorIn, versionComparer} from '../../source/history/comment-anchors.js';
import {stateOf} from '../../source/history/state.js';

/** Each letter is a line, and the comment is on `c` and `d` of `abcdef`. */
function follow(letters) {
	const contents = new Map();
	const [before, after] = ['abcdef', letters].map(text => {
		const bytes = Buffer.from(text.replace(/./g, '$&\n'));
		contents.set(stateOf(0o100644, bytes), bytes);
		return stateOf(0o100644, bytes);
	});
	const compare = versionComparer(state => contents.get(state));
	const {anchor, isTouched} = anchorIn(after, before, {path: 'a', lines: [3, 4], editId: 0}, compare);
	return [anchor.lines, isTouched];
}

test.each([
	['lines added further up', 'XYabcdef', [5, 6], false],
	['a line removed further up', 'bcdef', [2, 3], false],
	['a change further down', 'abcdeX', [3, 4], false],
	['a line added beyond a neighbour', 'aXbcdef', [4, 5], false],
	['a line added right above', 'abXcdef', [4, 5], true],
	['a line added right below', 'abcdXef', [3, 4], true],
	['a changed neighbour', 'abcdXf', [3, 4], true],
	['a line added inside', 'abcXdef', [3, 5], true],
	['a longer replacement', 'abXYZef', [3, 5], true],
	['a rewrite line for line', 'UVWXYZ', [3, 4], true],
	['the removal of its first line', 'abdef', [3, 3], true],
	['the removal of its last line', 'abcef', [3, 3], true],
	['the removal of both', 'abef', [3, 3], true],
	['the removal of the rest of the file', 'ab', [2, 2], true],
	['an emptied file', '', [1, 1], true],
])('a comment follows %s', (_, letters, lines, isTouched) => {
	expect(follow(letters)).toEqual([lines, isTouched]);
});
