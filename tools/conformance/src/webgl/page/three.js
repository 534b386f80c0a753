// Runs in the browser: renders scenes with three's WebGL renderer, and records the draw calls that it makes.
import * as THREE from "three";
import { Recorder } from "./recorder.js";

const SIZE = 48;

/** Only its presence matters: the recorder gives smooth textures in place of all that hold colours. */
function picture() {
  const texture = new THREE.DataTexture(new Uint8Array(64).fill(128), 4, 4);
  texture.needsUpdate = true;
  return texture;
}

function cube() {
  const texture = new THREE.CubeTexture(Array.from({ length: 6 }, picture));
  texture.needsUpdate = true;
  return texture;
}

/** An environment that is already filtered, which three would otherwise take seconds to do on the CPU. */
function filteredEnvironment() {
  return Object.assign(cube(), {
    isPMREMTexture: true,
    mipmaps: [16, 8, 4].map((width) => Object.defineProperty(cube(), "width", { value: width })),
  });
}

function maps(...names) {
  return Object.fromEntries(names.map((name) => [`${name}Map`, picture()]));
}

const MATERIALS = {
  basic: () => new THREE.MeshBasicMaterial({ map: picture(), envMap: cube(), reflectivity: 0.4, ...maps("ao") }),
  lambert: () => new THREE.MeshLambertMaterial({ map: picture(), emissive: 0x202010, ...maps("emissive", "light") }),
  phong: () =>
    new THREE.MeshPhongMaterial({ shininess: 12, envMap: cube(), reflectivity: 0.3, ...maps("bump", "specular") }),
  toon: () => new THREE.MeshToonMaterial({ color: 0x80c0ff, alphaTest: 0.4, side: THREE.DoubleSide, ...maps("alpha") }),
  standard: () => new THREE.MeshStandardMaterial({ map: picture(), metalness: 0.5, ...maps("normal", "roughness") }),
  environment: () =>
    new THREE.MeshStandardMaterial({ envMap: filteredEnvironment(), roughness: 0.6, flatShading: true }),
  physical: () =>
    new THREE.MeshPhysicalMaterial({
      clearcoat: 0.7,
      clearcoatRoughness: 0.5,
      sheen: 0.5,
      sheenColor: 0x8040ff,
      iridescence: 0.6,
      anisotropy: 0.5,
    }),
  matcap: () => new THREE.MeshMatcapMaterial({ matcap: picture(), displacementScale: 0.2, ...maps("displacement") }),
};

function light(scene, made, position, castsShadow) {
  made.position.set(...position);
  made.castShadow = castsShadow;
  if (castsShadow) {
    made.shadow.mapSize.set(16, 16);
    // This puts the mesh at about the depths that the recorder's shadow maps hold.
    Object.assign(made.shadow.camera, made.isDirectionalLight ? { near: 1, far: 7 } : { near: 2.2, far: 12 });
  }
  scene.add(made);
}

function addLights(scene, shadows) {
  scene.add(new THREE.AmbientLight(0x303040), new THREE.HemisphereLight(0x8090ff, 0x403020, 0.5));
  light(scene, new THREE.DirectionalLight(0xfff0e0, 1.5), [2, 2, 3], shadows);
  light(scene, new THREE.DirectionalLight(0x4060ff, 0.7), [-3, 1, 2.5], shadows);
  light(scene, new THREE.PointLight(0xff8040, 9), [-1, -2.5, 3], shadows);
  light(scene, new THREE.SpotLight(0x80ff80, 14, 0, 0.5, 0.5), [1, -1, 3.7], shadows);
}

function perVertex(geometry, name, components, valuesAt) {
  const { position } = geometry.attributes;
  const values = Array.from({ length: position.count }, (_, i) =>
    valuesAt(position.getX(i), position.getY(i), position.getZ(i)),
  );
  const attribute = new THREE.Float32BufferAttribute(values.flat(), components);
  if (name) geometry.setAttribute(name, attribute);
  return attribute;
}

function skinned(geometry, material) {
  perVertex(geometry, "skinIndex", 4, () => [0, 1, 2, 0]);
  perVertex(geometry, "skinWeight", 4, (x, y) => [0.4 - 0.3 * y, 0.4 + 0.3 * y - 0.1 * x, 0.2 + 0.1 * x, 0]);
  const mesh = new THREE.SkinnedMesh(geometry, material);
  const bones = Array.from({ length: 3 }, () => new THREE.Bone());
  mesh.add(...bones).bind(new THREE.Skeleton(bones));
  bones[1].rotation.set(0.3, 0.5, 0.4);
  bones[2].position.set(0.4, 0.3, -0.2);
  return mesh;
}

/** Each sets up the scene and the renderer, and gives the mesh. */
const SETTINGS = {
  lights(scene, _, geometry, material) {
    addLights(scene, false);
    return new THREE.Mesh(geometry, material);
  },
  "shadows and fog"(scene, renderer, geometry, material) {
    addLights(scene, true);
    scene.fog = new THREE.Fog(0x8090a0, 2, 6);
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    return new THREE.Mesh(geometry, material);
  },
  "skinning, shadows and fog"(scene, renderer, geometry, material) {
    addLights(scene, true);
    scene.fog = new THREE.FogExp2(0xa09080, 0.2);
    renderer.shadowMap.type = THREE.BasicShadowMap;
    return skinned(geometry, material);
  },
  "morphs, colours and clipping"(scene, renderer, geometry, material) {
    addLights(scene, false);
    renderer.toneMapping = THREE.AgXToneMapping;
    Object.assign(material, { vertexColors: true, dithering: true });
    material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0.6, 0.8, 0), 0.5)];
    perVertex(geometry, "color", 3, (x, y, z) => [0.6 + 0.3 * x, 0.6 + 0.3 * y, 0.6 + 0.3 * z]);
    geometry.morphAttributes.position = [0.7, 1.3].map((scale) =>
      perVertex(geometry, "", 3, (x, y, z) => [x * scale, y + 0.2 * x, z]),
    );
    const mesh = new THREE.Mesh(geometry, material);
    mesh.morphTargetInfluences = [0.5, 0.2];
    return mesh;
  },
  "instances and soft shadows"(scene, renderer, geometry, material) {
    addLights(scene, true);
    scene.traverse((it) => {
      // three has no variance shadows for these.
      if (it.isPointLight) it.castShadow = false;
    });
    renderer.shadowMap.type = THREE.VSMShadowMap;
    const mesh = new THREE.InstancedMesh(geometry, material, 2);
    for (const i of [0, 1]) {
      const turn = new THREE.Matrix4().makeRotationZ(i + 0.3).scale(new THREE.Vector3(0.8, 0.7, 0.8));
      mesh.setMatrixAt(i, turn.setPosition(i - 0.5, 0.3 - 0.6 * i, -0.4 * i));
      mesh.setColorAt(i, new THREE.Color(i ? 0xffc080 : 0x80ffe0));
    }
    return mesh;
  },
};

let shared;

/** The name of each material in each setting. */
export function names() {
  return Object.keys(MATERIALS).flatMap((material) =>
    Object.keys(SETTINGS).map((setting) => `${material} with ${setting}`),
  );
}

/** The program and the inputs with which three draws the mesh of one of `names()`. */
export function capture(name) {
  if (!shared) {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2");
    shared = { recorder: new Recorder(context), renderer: new THREE.WebGLRenderer({ canvas, context }) };
    shared.renderer.setSize(SIZE, SIZE);
  }
  const { recorder, renderer } = shared;
  Object.assign(renderer, { toneMapping: THREE.NoToneMapping, localClippingEnabled: true });
  Object.assign(renderer.shadowMap, { enabled: true, type: THREE.PCFShadowMap });
  const [material, setting] = name.split(" with ");
  const scene = new THREE.Scene();
  const mesh = SETTINGS[setting](scene, renderer, new THREE.SphereGeometry(1, 10, 7), MATERIALS[material]());
  mesh.receiveShadow = true;
  mesh.rotation.set(0.4, 0.3, 0.1);
  const camera = new THREE.PerspectiveCamera(40, 1, 1, 10);
  camera.position.set(0.1, 0.05, 3.3);
  renderer.render(scene.add(mesh), camera);
  return recorder.lastCall([SIZE, SIZE]);
}
