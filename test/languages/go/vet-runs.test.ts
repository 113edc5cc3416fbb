import {expect, test} from 'vitest';
import {ProjectFiles} from '../../../source/checks/files/project-files.js';
import {goRoots} from '../../../source/languages/go/modules.js';
import {readVetOutput} from '../../../source/languages/go/vet-output.js';
import {vetRuns} from '../../../source/languages/go/vet-runs.js';
import {testProject} from '../../support/project.js';

function runsFor(recipe) {
	const contents = {
		Makefile: `check:\n\t${recipe}\n`,
		'go.mod': '',
		'a.go': '',
		'cmd/a.go': '',
		'other/go.mod': '',
		'other/a.go': '',
	};
	const files = new ProjectFiles(testProject(contents).root, Object.keys(contents));
	const {runs, standsFor} = vetRuns(files, goRoots(files, ['a.go'])[0]);
	const described = runs.map(({checks, tags, env, folder, patterns}) =>
		[checks.length > 0 ? checks : 'all', tags, Object.values(env), folder, patterns]
			.flat()
			.filter(Boolean)
			.join(' '),
	);
	return [...described, ...standsFor.flatMap(({unfollowed}) => unfollowed.map(word => `?${word}`))];
}

const USUAL = 'of go test ./...';
test.for([
	['go test -race -count 1 -update ./pkg', [USUAL]],
	['go vet ./... && go test ./...', ['all ./...']],
	['go vet $$(go list ./... | grep -v gen)', ['all ./...']],
	['go vet -composites=false -printf.funcs Logf ./cmd', [USUAL, '-composites=false -printf.funcs=Logf ./cmd']],
	['GOOS=windows go -C cmd vet', [USUAL, 'all windows cmd .']],
	['GOOS=windows go -C gone vet', [USUAL]],
	['go test -tags slow,db -run A ./e2e/...', [USUAL, 'of go test slow,db ./e2e/...']],
	['GOFLAGS=-tags=slow go test ./...', [USUAL, 'of go test slow ./...']],
	['go test -vet=off ./...', ['of go build ./...']],
	['go test -vet=atomic,shift ./...', ['of go build ./...', '-atomic -shift ./...']],
	['go test -vet=shift,vettool=bin/shadow ./...', ['of go build ./...', '-shift ./...']],
	['go build -tags netgo -ldflags "-X a=$$(date)" -o bin/a ./cmd', [USUAL, 'of go build netgo ./cmd']],
	['GOOS=darwin go build -tags netgo . && go install -tags a example.org/tool@v1', [USUAL]],
	['cd other && go vet ./...', [USUAL]],
	['go vet -vettool=bin/shadow ./...', ['all ./...', '?-vettool']],
	['go test -tags "$$(cat tags)" ./...', [USUAL, '?-tags']],
	['go test -overlay=a.json ./...', [USUAL, '?-overlay']],
])('"%s" amounts to %j', ([recipe, runs]) => {
	expect(runsFor(recipe)).toEqual(runs);
});

test('reads the output of Go 1.25 and earlier, with its JSON among the failures', () => {
	const project = testProject({'a.go': 'package a\r\n/* é😀 */ wrong'});
	const found = {shop: {printf: [{posn: `${project.path('a.go')}:2:14`, message: 'Wrong.'}]}};
	const output = `# shop\n${JSON.stringify(found, null, '\t')}\n# shop/b\n{}\n# shop/c\nvet: c/c.go:1:2: undefined: x\n`;
	expect(readVetOutput(output, project.root)).toMatchObject({
		findings: [
			{file: project.path('a.go'), diagnostic: {code: 'printf', range: {start: {line: 1, character: 10}}}},
		],
		compileErrors: [{file: project.path('c/c.go'), diagnostic: {message: 'undefined: x'}}],
		complaints: [],
	});
});
