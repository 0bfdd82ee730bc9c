// For each run, three.js loads an atlas with the run's code and draws the run's poses over its background.
async function play({ runs, width, height, background }) {
  const imports = JSON.stringify({ imports: { three: "/node_modules/three/build/three.module.js" } });
  document.head.append(Object.assign(document.createElement("script"), { type: "importmap", text: imports }));
  const THREE = await import("three");
  const { KTX2Loader } = await import("/node_modules/three/examples/jsm/loaders/KTX2Loader.js");
  return onEachDevice(runs, async ({ code, poses }) => {
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(width, height);
    renderer.setClearColor(background);
    const { frameMesh } = await runManual(code, { THREE, KTX2Loader, renderer }, "frameMesh");
    const scene = new THREE.Scene();
    for (const { name, x, y } of poses) scene.add(frameMesh(name).translateX(x).translateY(-y));
    renderer.render(scene, new THREE.OrthographicCamera(0, width, 0, -height, -1, 1));
    return { picture: renderer.domElement.toDataURL() };
  });
}
