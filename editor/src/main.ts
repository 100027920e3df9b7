import { Editor } from './editor';
import { showFailures } from './ui/notices';

showFailures();
void new Editor().start();
