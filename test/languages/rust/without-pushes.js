/** Runs a server and loses every diagnostic that it pushes. Usage: without-pushes.js <program> */
import {spawn} from 'node:child_process';
import {StreamMessageReader, StreamMessageWriter} from 'vscode-jsonrpc/node';

const server = spawn(process.argv[2], {stdio: ['inherit', 'pipe', 'inherit']});
const writer = new StreamMessageWriter(process.stdout);
new StreamMessageReader(server.stdout).listen(message => {
	if (message.method !== 'textDocument/publishDiagnostics') writer.write(message);
});
server.on('exit', code => process.exit(code));
