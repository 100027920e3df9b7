// Files and folders that the user picks or drops.
import type { Upload } from '../protocol';
import { field } from './dom';
import { withProgress } from './notices';

export function onPicked(id: string, take: (uploads: Upload[]) => unknown): void {
  const input = field(id);
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    input.value = ''; // or the same file could not be picked again
    if (files.length > 0)
      take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
}

async function filesUnder(entry: FileSystemEntry): Promise<Upload[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Upload[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

export function onDropped(
  takeFiles: (uploads: Upload[]) => unknown,
  takeFolder: (uploads: Upload[]) => unknown,
): void {
  const showTarget = (isOver: boolean) => document.body.classList.toggle('dropping', isOver);
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener('drop', async (event) => {
    if (!hasFiles(event) || !event.dataTransfer) return;
    event.preventDefault();
    showTarget(false);
    const { items, files } = event.dataTransfer;
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some(({ isDirectory }) => isDirectory)) {
      takeFiles([...files].map((file) => ({ path: file.name, file })));
      return;
    }
    const listing = Promise.all(entries.map(filesUnder)).catch(() => {
      throw new Error(
        'The browser would not list the folder. Choose it with "Open folder" instead.',
      );
    });
    takeFolder((await withProgress('Listing the folder', listing)).flat());
  });
}
