export const TSCONFIG = JSON.stringify({
	compilerOptions: {strict: true, noEmit: true, target: 'es2022', module: 'preserve', types: []},
});
