import {test} from 'vitest';
import {expectAgreement, LIMIT} from '../../../support/expect-agreement.js';
import {projectWith, TYPED, typeChanges, using} from '../../../support/web-agreement.js';
import {astroCheck, compilerCommand, placeOf, svelteCheck} from '../../../support/web-commands.js';

const COMPONENTS = {
	vue: script => `<script setup lang="ts">\n${script}\n</script>\n<template><p/></template>\n`,
	svelte: script => `<script lang="ts">\n${script}\n</script>\n`,
	astro: script => `---\n${script}\n---\n`,
};

test.for([
	['vue', 'web', compilerCommand('vue-tsc')],
	['svelte', 'web', svelteCheck('--tsconfig', 'tsconfig.json')],
	['astro', 'astro', astroCheck('--noSync')],
])('%s agrees with its command after each change to an input', LIMIT, async ([name, part, reference], context) => {
	const script = `${using(call => `${call}.toFixed()`)}\nconst nothing: number = null; console.log(nothing);`;
	const project = projectWith(context, name, part, {...TYPED, [`app/src/App.${name}`]: COMPONENTS[name](script)});
	const changes = [
		...typeChanges('boolean'),
		{what: 'a base config', path: 'base.json', to: text => text.replace('"strict":true', '"strict":false')},
	];
	await expectAgreement(project, {changes, reference, opened: 'app', place: placeOf});
});
