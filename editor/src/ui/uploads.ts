// Files and folders that the user picks or drops.
import type { Upload } from '../protocol';
import { field } from './dom';

export function onPicked(id: string, take: (uploads: Upload[]) => unknown): void {
  const input = field(id);
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    input.value = ''; // or the same file could not be picked again
    if (files.length > 0)
      take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
}

/**
 * A page that was opened from disk may not list a dropped folder itself. So during a drag the
 * folder input covers the page, and a drop that holds a folder is left to it.
 */
export function onDropped(takeFiles: (uploads: Upload[]) => unknown): void {
  const showTarget = (isOver: boolean) => document.body.classList.toggle('dropping', isOver);
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files');
  for (const name of ['dragenter', 'dragover'] as const) {
    addEventListener(name, (event) => {
      if (!hasFiles(event)) return;
      // The input takes no drop that the page has claimed.
      if (event.target !== field('folder-input')) event.preventDefault();
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
      showTarget(true);
    });
  }
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener('drop', (event) => {
    if (!hasFiles(event) || !event.dataTransfer) return;
    const { items, files } = event.dataTransfer;
    setTimeout(() => showTarget(false));
    const isFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder && event.target === field('folder-input')) return;
    event.preventDefault();
    takeFiles([...files].map((file) => ({ path: file.name, file })));
  });
}
