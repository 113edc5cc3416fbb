import {serveCalls} from '../../base/worker-calls.js';
import {createRecorder} from './create-recorder.js';

serveCalls(createRecorder);
