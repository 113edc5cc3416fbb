import {test} from 'vitest';
import {LIMIT} from '../../support/expect-agreement.js';
import {expectFrameworkAgreement} from '../../support/web-agreement.js';
import {compilerCommand} from '../../support/web-commands.js';

test('vue agrees with its command after each change to an input', LIMIT, context =>
	expectFrameworkAgreement(context, {
		name: 'vue',
		part: 'web',
		component: script => `<script setup lang="ts">\n${script}\n</script>\n<template><p/></template>\n`,
		reference: compilerCommand('vue-tsc'),
	}),
);
