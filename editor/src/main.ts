import { Editor } from './editor';
import { startNotices } from './ui/notices';

startNotices();
void new Editor().start();
