/** All that sidelight needs from an agent's client. Nothing outside a client's folder names its tools, fields or folders. */

export interface AgentAdapter {
	/** As in JSON and on the command line. */
	name: string;
	/** For people. */
	label: string;
}
