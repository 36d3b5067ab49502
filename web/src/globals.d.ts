declare module "*?packed" {
  /** The file as gzip in base64. */
  const packed: string;
  export default packed;
}

/** Only Chromium has this. */
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
