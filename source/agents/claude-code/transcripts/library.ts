export type * from './message-types.js';
export {ccSidecarToMessages} from './projection.js';
export {listCcSidecarAgents, readCcSidecarMessages, readCcSidecarTranscript} from './sidecars.js';
