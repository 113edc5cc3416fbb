/** The files of a small Angular workspace. */

export const angularJson = (options, target = {}) =>
	JSON.stringify({
		projects: {shop: {architect: {build: {builder: '@angular/build:application', options, ...target}}}},
	});

export const ANGULAR_WORKSPACE = {
	'.gitignore': 'generated\nnode_modules\n',
	'package.json': '{"scripts": {"build": "ng build"}}',
	'angular.json': angularJson({tsConfig: 'tsconfig.app.json'}),
	'tsconfig.json': JSON.stringify({
		compilerOptions: {
			experimentalDecorators: true,
			strict: true,
			skipLibCheck: true,
			module: 'preserve',
			target: 'es2022',
			types: [],
		},
		angularCompilerOptions: {strictTemplates: true, extendedDiagnostics: {defaultCategory: 'error'}},
		include: ['src'],
	}),
	'tsconfig.app.json': '{"extends": "./tsconfig.json", "compilerOptions": {"noUnusedParameters": true}}',
};

/** `settings` is the text of the decorator's other fields. */
export const component = (name, settings, members = '', imports = '') =>
	`import {Component, input} from '@angular/core';${imports}
@Component({selector: 'app-${name.toLowerCase()}', ${settings}})
export class ${name} {\n\t${members}\n}\n`;
