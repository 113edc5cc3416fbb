import {serveCalls} from '../../system/worker-calls.js';
import {createRecorder} from './create-recorder.js';

serveCalls(createRecorder);
