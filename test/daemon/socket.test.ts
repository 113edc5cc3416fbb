import {once} from 'node:events';
import {connect, createServer} from 'node:net';
import {join} from 'node:path';
import {expect, onTestFinished, test, vi} from 'vitest';
import {connectionOver} from '../../source/daemon/socket.js';
import {testProject} from '../support/project.js';

test('a connection that closes in the middle of a message leaves nothing that keeps its process alive', async () => {
	const path = join(testProject().base, 'socket');
	const server = createServer(peer => peer.end('Content-Length: 100\r\n\r\n{')).listen(path);
	onTestFinished(() => void server.close());
	vi.useFakeTimers({toFake: ['setTimeout', 'clearTimeout']});

	const socket = connect(path);
	connectionOver(socket).listen();
	await once(socket, 'close');
	vi.advanceTimersByTime(60_000);
	expect(vi.getTimerCount()).toBe(0);
});
